"""An evening on a network that delays, stalls, cuts and loses answers.

Set BAD_NETWORK_SEED to play another evening.
"""

import csv
import os
import re
import time
from contextlib import suppress
from random import Random

import pytest
from playwright.sync_api import Error, expect

from sheets.screens.log import PAGE
from tests.browser.people import Room, Table
from tests.relay import Relay, Weather

SEED = int(os.environ.get("BAD_NETWORK_SEED", "1"))
STORM = Weather(stalls=0.05, cuts=0.06, lost_answers=0.3, jitter=0.05)
ROLLS_EACH = (PAGE - 8) // 2
"""Few enough that the whole evening fits the first page of the log."""
MOST_ON_CHIP = {"Stunt": 2, "Shift up": 1}
RECOVERY = 40

SHOWN = """() => [...document.querySelectorAll("[data-rev], [role=log]")].map(part => [
    part.textContent.replace(/\\s+/g, " "),
    ...[...part.querySelectorAll("[aria-label], [aria-pressed]")].map(
        control => `${control.ariaLabel} ${control.ariaPressed} ${control.value}`),
])"""


@pytest.fixture
def relay(server):
    with Relay(server.port, round_trip=0.04, seed=SEED) as relay:
        yield relay


@pytest.fixture
def table(browser, relay, game):
    room = Room(browser, relay.url)
    yield Table(room, game)
    room.close()
    assert room.faults == []


class Player:
    """Rolls each skill once, so that each roll in the log can be told from the others."""

    def __init__(self, person, game, dice):
        self.person, self.game, self.dice = person, game, dice
        buttons = person.page.get_by_role("button", name=re.compile("^Roll .*%"))
        names = buttons.evaluate_all("all => all.map(button => button.ariaLabel)")
        self.skills = dice.sample([re.match("Roll (.+?),", name)[1] for name in names], ROLLS_EACH)
        self.intended = []

    def move(self, pause):
        skill, chips = self.skills.pop(), self.dice.randint(0, MOST_ON_CHIP[self.game.chip])
        for _ in range(chips):
            self.person.chip(self.game.chip).press("Enter")
            pause()
        button = self.person.roll_button(skill)
        button.press("Enter")
        button.evaluate("impatiently => impatiently.ariaBusy && impatiently.click()")
        self.intended.append((skill, chips))

    def acted(self, rows, character):
        own = [row for row in rows if row["Character"] == character and row["Skill"]]
        return [(row["Skill"], self.chips_in(row)) for row in own]

    def chips_in(self, row):
        term = re.search(rf"{self.game.chip}\D{{0,2}}(\d)?", " ".join(row.values()))
        return int(term[1] or 1) if term else 0


class GameMaster:
    """Adds only advantages, so that no skill is ever out of reach."""

    def __init__(self, person):
        self.person, self.intended = person, []

    def move(self, pause):
        self.intended.append(f"Omen {'ABCDEFG'[len(self.intended)]}")
        pause()
        self.person.field("Complication").fill(f"{self.intended[-1]} +1")
        self.person.press("Add complication")

    def acted(self, rows):
        return re.findall(r"Omen [A-G]", " ".join(str(row) for row in rows if not row["Skill"]))


def reload(person):
    """As people do, until the whole page has come."""
    address = person.page.url
    for _ in range(20):
        with suppress(Error):
            person.page.goto(address)
            if person.outbox.count():
                return
        person.page.wait_for_timeout(100)
    raise AssertionError("The page never loaded.")


def play(actor, dice):
    person, luck = actor.person, dice.random()
    if luck < 0.2:
        with person.offline():
            actor.move(pause=lambda: None)
    else:
        actor.move(pause=lambda: dice.random() < 0.15 and reload(person))
    luck = dice.random()
    if luck < 0.2:
        reload(person)
    elif luck < 0.4:
        with person.asleep():
            person.page.wait_for_timeout(dice.uniform(0, 700))
    person.page.wait_for_timeout(dice.uniform(0, 300))


def send_the_rest(person):
    """Only a tap that has waited too long, which the page then names, needs any help."""
    deadline = time.monotonic() + RECOVERY
    while person.outbox.is_visible() or person.page.locator("[aria-busy]").count():
        assert time.monotonic() < deadline, person.outbox.text_content()
        if person.button("Send").is_visible():
            expect(person.outbox).to_contain_text("Not sent, or not answered: ")
            person.press("Send")
        person.page.wait_for_timeout(200)


def equals_a_fresh_page(person):
    fresh, deadline = person.new_tab().page, time.monotonic() + RECOVERY
    while person.page.evaluate(SHOWN) != fresh.evaluate(SHOWN) and time.monotonic() < deadline:
        fresh.wait_for_timeout(200)
    assert person.page.evaluate(SHOWN) == fresh.evaluate(SHOWN)
    fresh.close()
    expect(person.status).to_have_text("Live", timeout=RECOVERY * 1000)
    expect(person.toast).to_be_empty()


def test_on_a_bad_network_every_tap_acts_once_and_in_order(table, relay, game):
    dice, recap = Random(f"{SEED} {game}"), f"{table.gm.page.url}recap/log.csv"
    gm = GameMaster(table.gm)
    players = [Player(table.join(name), game, dice) for name in ("Ana", "Ben")]
    turns = [gm] * 4 + players * ROLLS_EACH
    dice.shuffle(turns)

    relay.weather = STORM
    for actor in turns:
        play(actor, dice)
    relay.weather = Weather()
    table.gm.page.wait_for_timeout(1600)  # A tap from before a reload is named after a second.
    for person in table.everyone:
        send_the_rest(person)

    log = table.gm.page.request.get(recap, max_retries=3).body().decode("utf-8-sig")
    rows = list(csv.DictReader(log.splitlines()))
    assert gm.acted(rows) == gm.intended
    for player, character in zip(players, game.characters, strict=False):
        assert player.acted(rows, character) == player.intended
    for person in table.everyone:
        equals_a_fresh_page(person)
    assert set(relay.mishaps) == {"stall", "cut", "lost answer"}
