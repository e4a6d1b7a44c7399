"""Learning a game on its odds page."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.people import QWIXALTED, SMALL_PHONE, XCEPTIONAL

TRIALS = {
    QWIXALTED: ("Difficulty", "2", "88%", 3),
    XCEPTIONAL: ("Rank shift", "+1", "72%", 2),
}


def test_a_newcomer_on_a_small_phone_changes_the_odds_and_rolls(room, game):
    group, choice, chance, dice = TRIALS[game]
    visitor = room.person(SMALL_PHONE)
    page = visitor.page
    page.goto(room.url)
    visitor.follow(f"{game} rules and odds")
    page.wait_for_load_state()

    page.get_by_role("group", name=group).get_by_role("radio", name=choice).check()
    expect(page.locator("#forecast")).to_contain_text(chance)
    visitor.press("Roll")

    expect(page.locator("#thrown").get_by_role("img", name="Die showing")).to_have_count(dice)
    assert page.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE["width"]
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        found = Axe().run(page)
        assert not found.violations_count, found.generate_report()
