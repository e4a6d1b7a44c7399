"""Keyboards, screen readers, both colour schemes and narrow phones."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from sheets.screens.log import PAGE
from tests.browser.people import DESKTOP, SMALL_PHONE

LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff" + "W" * 25
AA_COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def listen(person):
    """Note all that a screen reader would be told from now on."""
    person.page.evaluate("""() => {
        window.heard = [];
        const regions = "[aria-live], [role=log], [role=status], [role=alert]";
        new MutationObserver((changes) => {
            for (const {target, addedNodes} of changes) {
                const region = target.closest(regions);
                if (!region || region.ariaLive === "off") continue;
                for (const node of addedNodes) heard.push(node.textContent);
            }
        }).observe(document.body, {childList: true, subtree: true});
    }""")


def test_a_roll_works_by_keyboard_and_is_announced_once_to_each_person(table, game):
    ana = table.join("Ana")
    expect(table.gm.entries).to_have_count(2)
    for person in table.everyone:
        listen(person)
    button = ana.roll_button(game.skill)
    for _ in range(30):
        ana.page.keyboard.press("Tab")
        if button.evaluate("button => button === document.activeElement"):
            break

    ana.page.keyboard.press("Enter")

    for person in table.everyone:
        expect(person.rolls).to_have_count(1)
        person.is_done_sending()
        (line,) = person.page.evaluate("heard")
        assert line.startswith(f"{game.characters[0]} rolled {game.skill}: ")
    expect(button).to_be_focused()


def test_paging_the_log_by_keyboard_keeps_the_focus_in_it_and_announces_nothing(start_table):
    table = start_table()
    gm = table.gm
    table.join("Ana").roll_often("Lore", PAGE)
    gm.page.reload()
    gm.is_live()
    listen(gm)

    gm.button("Older entries").press("Enter")

    expect(gm.entries.nth(PAGE)).to_be_focused()
    assert gm.page.evaluate("heard") == []


def screens(start_table, game, viewport):
    """Visit every screen, with something on it, and yield its name and who has it open."""
    table = start_table(game, name=LONG_NAME, viewport=viewport)
    gm, ana = table.gm, table.room.person(viewport)
    yield "empty GM screen", gm
    ana.page.goto(f"{table.invite}mistyped/")
    yield "not found", ana
    ana.page.goto(table.invite)
    yield "invite", ana
    ana.field("Your name").fill(LONG_NAME)
    ana.press("Join")
    expect(ana.button("Create a character")).to_be_visible()
    yield "pick", ana
    ana.press("Create a character")
    ana.field("Character name").fill(LONG_NAME)
    yield "create", ana
    ana.press("Create and play")
    for name in (LONG_NAME, "Fog"):
        gm.add_complication(name)
    ana.roll(game.skill)
    ana.chip(game.chip).click()
    expect(ana.chip(game.chip)).to_have_attribute("aria-pressed", "true")
    yield "sheet", ana
    if viewport is SMALL_PHONE:
        for tab in ("Log", "Party"):
            ana.press(tab)
            yield f"sheet's {tab}", ana
    gm.draft_complication("Mud", "Next roll only")
    expect(gm.page.locator("#preview table")).to_have_count(1)
    yield "GM screen", gm
    ana.follow("Edit")
    expect(ana.field("Concept")).to_be_visible()
    yield "edit", ana
    ana.page.goto(table.room.url)
    yield "home", ana
    ana.press(f"Try {game}")
    ana.roll(game.skill)
    yield "demo", ana


def violations(page, scheme, **options):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    found = Axe().run(page, options={"resultTypes": ["violations"], **options})
    return [
        f"{scheme}: {violation['id']}: {violation['nodes'][0]['html']}"
        for violation in found.response["violations"]
    ]


@pytest.mark.parametrize("viewport", [SMALL_PHONE, DESKTOP], ids=["phone", "desktop"])
def test_every_screen_passes_axe_and_needs_no_sideways_scroll(start_table, game, viewport):
    faults = []
    for name, person in screens(start_table, game, viewport):
        page = person.page
        page.wait_for_load_state()
        # Only colours differ in the dark.
        found = violations(page, "light") + violations(page, "dark", runOnly=AA_COLOUR_RULES)
        width = page.evaluate("document.documentElement.scrollWidth")
        if width > viewport["width"]:
            found.append(f"{width} px wide")
        faults += [f"{name}, {fault}" for fault in found]
    assert not faults, "\n".join(faults)
