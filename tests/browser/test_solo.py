"""A sheet of one's own, from the home page to a table."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.people import QWIXALTED, SMALL_PHONE, XCEPTIONAL

MAKE = {QWIXALTED: "Make a Qwixalted character", XCEPTIONAL: "Make an Xceptional hero"}


@pytest.mark.journey
def test_three_taps_make_a_first_roll_and_one_more_brings_the_sheet_to_a_table(room, table, game):
    me, name, taps = room.person(), game.characters[0], []
    me.page.expose_function("tapped", lambda: taps.append(1))
    me.page.add_init_script("addEventListener('pointerdown', () => tapped(), true)")
    me.page.goto(room.url)

    me.press(MAKE[game])
    me.press(f"Play {name}")
    me.roll(game.skill)

    assert len(taps) == 3
    me.strip.get_by_role("button").click()
    me.field("Complication").fill("Rain")
    me.press("Add complication")
    me.has_odds(game.skill, game.odds_at_minus_one)
    me.strip.get_by_role("button").click()
    me.press("Clear Rain")
    me.has_odds(game.skill, game.odds)

    me.page.go_back()
    expect(me.title).to_have_text(f"{name} is yours")
    me.page.goto(table.invite)
    me.field("Your name").fill("Ana")
    me.press("Join")
    me.press(f"Bring a copy of {name}")
    me.has_odds(game.skill, game.odds)
    expect(table.gm.party).to_contain_text(name)


def test_each_page_suits_a_small_phone_and_the_sheet_can_be_deleted(room):
    me = room.person(SMALL_PHONE)

    def check():
        assert Axe().run(me.page).response["violations"] == []
        assert me.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    me.page.goto(room.url)
    me.press(MAKE[QWIXALTED])
    me.press("Play Oru of the Ford")
    me.press("More")
    me.press("Get my recovery link")
    expect(me.field("Recovery link")).to_be_visible()
    check()
    me.press("Sheet")
    me.strip.get_by_role("button").click()
    check()
    me.page.keyboard.press("Escape")
    me.follow("Home")
    expect(me.page.get_by_role("heading", name="Your characters")).to_be_visible()
    check()

    me.page.get_by_role("link", name="Oru of the Ford").click()
    me.follow("Edit")
    me.press_and_confirm("Delete this character")

    expect(me.title).to_have_text("Sixfold")
    expect(me.page.get_by_role("heading", name="Your characters")).to_have_count(0)
