"""Four players against six mooks and a boss, counted in the GM's taps."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from sheets.games.ready_made import ready_made
from tests.browser.people import QWIXALTED, XCEPTIONAL

LAPTOP = {"width": 1366, "height": 768}


@pytest.fixture
def ambush(start_table):
    """The GM, with the foes made and still hidden. The players are away from their pages."""

    def prepare(game, **numbers):
        table = start_table(game, viewport=LAPTOP)
        for name, plays in zip(
            ("Ana", "Ben", "Cy", "Di"), ready_made(game.title.lower()), strict=False
        ):
            table.seat_without_a_page(name, plays)
        gm = table.gm
        gm.page.reload()
        gm.is_live()
        gm.send("npcs/", name="Marine", count=6, **numbers)
        gm.send("npcs/", name="Captain", count=1, **numbers)
        expect(gm.member("Captain")).to_be_visible()
        gm.page.evaluate("addEventListener('pointerdown', () => window.taps++)")
        return gm

    return prepare


@contextmanager
def at_most(taps, gm):
    gm.page.evaluate("window.taps = 0")
    yield
    assert 0 < gm.page.evaluate("window.taps") <= taps


def hurt(gm, name, tracker, to):
    gm.open_card(name)
    gm.dialog.get_by_label(tracker, exact=True).fill(str(to))
    gm.page.keyboard.press("Enter")
    expect(gm.dialog).to_contain_text(f"{tracker} {to}")
    gm.page.keyboard.press("Escape")


def test_an_ambush_takes_two_taps_and_everyone_fits_on_a_laptop(ambush, game):
    gm = ambush(game)
    gm.add_complication("Darkness")

    with at_most(2, gm):
        gm.start_fight()

    expect(gm.party.locator(".member")).to_have_count(6)
    expect(gm.party).not_to_contain_text("Hidden")
    for part in [*gm.party.locator(".member").all(), gm.button("Clear Darkness"), gm.entries.first]:
        expect(part).to_be_in_viewport(ratio=1)
    last, bar = gm.party.locator(".member").last.bounding_box(), gm.turn.bounding_box()
    assert last["y"] + last["height"] <= bar["y"]
    expect(gm.entries.filter(has_text="nitiative")).to_have_count(1)
    expect(gm.entries.filter(has_text="Failure")).to_have_count(0)


@pytest.mark.journey
def test_each_foe_attacks_and_passes_the_turn_in_one_tap(ambush):
    gm = ambush(QWIXALTED, dice=1, damage=0)
    gm.start_fight()
    whose, foes = gm.turn.locator("b"), set()
    targets = gm.button(re.compile(r" attacks .+, \d+ di[c]?e, \d+%"))

    for _ in range(4 + 7):
        now = whose.text_content()
        if now.endswith("attacks"):
            with at_most(1, gm):
                targets.nth(len(foes) % targets.count()).click()
            foes.add(now)
        else:
            gm.press("Next turn")  # The player's own tap.
        expect(whose).not_to_have_text(now)

    assert len(foes) == 7
    expect(gm.rolls).to_have_count(7)


def test_the_fallen_are_cleared_in_one_tap_and_the_party_healed_in_two(ambush):
    gm = ambush(QWIXALTED)
    gm.start_fight()
    for name in ("Marine 2", "Marine 5", "Oru of the Ford", "Tavi Emberwake"):
        hurt(gm, name, "Damage", 3)

    with at_most(1, gm):
        gm.press("Clear the fallen")
    expect(gm.member("Marine")).to_contain_text("4 of 4 standing")
    with at_most(2, gm):
        gm.press("More")
        gm.press("Heal the party")

    expect(gm.party.get_by_label("Health 7 of 7")).to_have_count(4)


def test_an_npcs_notes_save_from_its_card_and_outlast_a_dropped_network(start_table):
    gm = start_table(XCEPTIONAL).gm
    gm.add_npcs("Robot", 1)
    gm.open_card("Robot")

    with gm.offline():
        gm.field("Notes").fill("Wants its creator back")
        gm.page.keyboard.press("Tab")
    expect(gm.dialog).to_contain_text("Saved")
    gm.press("Duplicate")

    gm.open_card("Robot 2")
    expect(gm.field("Notes")).to_have_value("Wants its creator back")
