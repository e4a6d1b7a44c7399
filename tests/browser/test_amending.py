"""A roll is opened from the stage or the log, and changed while its dice stay."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.people import QWIXALTED, SMALL_PHONE
from tests.browser.test_getting_to_the_table import faces


@pytest.fixture
def table(start_table):
    table = start_table(QWIXALTED)
    table.join("Ana", viewport=SMALL_PHONE)
    return table


@pytest.fixture
def ana(table):
    return table.players[0]


def choose(person, name):
    person.dialog.get_by_role("button", name=re.compile(f"^\\W?{name}")).click()


@pytest.mark.journey
def test_a_player_adds_a_forgotten_stunt_and_the_dice_stay(table, ana):
    ana.roll("Survival")
    thrown = faces(ana.latest)
    ana.press("Open this roll")
    choose(ana, "Stunt")
    for place in (ana.dialog, ana.latest, table.gm.rolls):
        expect(place).to_contain_text("Zenith 5 + Stunt 1 = 6 dice")
        assert Counter(thrown) < Counter(faces(place))


def test_real_dice_ask_for_the_missing_face(table, ana):
    table.gm.allow_real_dice()
    ana.field("Real dice").fill("1 1 2 2 3")
    ana.roll("Survival")
    ana.press("Open this roll")
    choose(ana, "Stunt")
    question = ana.field("Throw 1 more die, and type what you get")
    expect(question).to_be_in_viewport()
    question.fill("6")
    ana.press("Amend")
    expect(ana.dialog).to_contain_text("2 successes")
    expect(question).to_have_count(0)


def test_a_gm_adds_and_lifts_a_complication_while_the_player_watches(table, ana):
    gm = table.gm
    ana.roll("Survival")
    ana.press("Open this roll")
    gm.rolls.get_by_label("More about this roll").click()
    gm.field("Something else in the way").fill("Fog -2")
    gm.press("Add to this roll")
    expect(ana.dialog.locator(".die")).to_have_count(3)
    choose(gm, "Fog")
    expect(ana.dialog.locator(".die")).to_have_count(5)


def test_amending_a_blind_roll_shows_no_result(table, ana):
    ana.field("Who sees it").select_option(label="Only the GM")
    ana.roll("Survival")
    ana.press("Open this roll")
    choose(ana, "Stunt")
    expect(table.gm.rolls.locator(".die")).to_have_count(6)
    expect(ana.entries.first).to_contain_text("amended")
    expect(ana.page.locator(".die")).to_have_count(0)


def test_a_mis_tap_is_taken_back_and_stays_struck_through(table, ana):
    ana.roll("Survival")
    ana.press("Open this roll")
    ana.press("Take it back")
    struck = table.gm.rolls.locator(".verdict strong")
    expect(struck).to_have_css("text-decoration-line", "line-through")
    expect(ana.button("Take it back")).to_have_count(0)
