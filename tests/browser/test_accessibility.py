"""Keyboards, screen readers, both colour schemes and narrow phones."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from sheets.screens.log import PAGE
from tests.browser.people import DESKTOP, SMALL_PHONE
from tests.browser.test_characters import exported, offer_file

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
    for opener in ("[data-opens=health]", ".tray-button", ".strip button.quiet", "#open-roll"):
        ana.page.locator(opener).click()
        ana.is_done_sending()
        yield f"sheet's {ana.dialog.get_attribute('aria-label')} dialog", ana
        ana.press("Close")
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


def evening_screens(start_table, game, viewport):
    """The same for the GM's tools, and for what they put on a sheet."""
    table = start_table(game, name=LONG_NAME, viewport=viewport)
    gm, ana = table.gm, table.join(LONG_NAME, viewport=viewport)
    gm.allow_real_dice()
    gm.add_npcs(LONG_NAME, 1)
    gm.open_list("Ask for a roll")
    gm.page.get_by_text("unless you choose").click()
    yield "ask", gm
    gm.field("In the way, for this roll alone").fill(LONG_NAME)
    gm.press("Dodge")
    gm.press("More")
    yield "more", gm
    gm.page.keyboard.press("Escape")
    gm.open_list("Start combat")
    yield "start combat", gm
    gm.press("Roll initiative")
    gm.open_card(LONG_NAME)
    yield "an NPC's card", gm
    edit_npc = gm.dialog.get_by_role("link", name="Edit").evaluate("link => link.href")
    gm.page.keyboard.press("Escape")
    if viewport is SMALL_PHONE:
        ana.press("Party")
    ana.open_list("Attack someone")
    yield "attacks", ana
    ana.field("Real dice for the attack").fill(game.sure_hit)
    ana.button(re.compile(f"^Attack {LONG_NAME}")).first.click()
    expect(gm.rolls.first).to_be_attached()
    if viewport is SMALL_PHONE:
        ana.press("Sheet")
    yield "prompts in a fight", ana
    yield "GM's prompts in a fight", gm
    gm.press("End scene")
    if viewport is SMALL_PHONE:
        gm.press("Log")
    gm.entries.filter(has_text="Scene 2").get_by_label("Correct this entry").click()
    yield "GM's log", gm
    gm.page.goto(edit_npc)
    yield "NPC edit", gm
    gm.page.get_by_role("link", name="‹").click()
    gm.follow("Settings")
    gm.press("Get my recovery link")
    gm.press(f"Move {LONG_NAME} to another device")
    link = gm.field("Link for the new device").input_value()
    yield "settings", gm
    gm.page.goto(link)
    yield "take a seat", gm
    character_file = exported(ana)
    ana.page.goto(re.sub(r"c/\d+/$", "characters/", ana.page.url))
    offer_file(ana, character_file)
    expect(ana.page.get_by_text("Nothing is saved until you confirm")).to_be_visible()
    yield "import preview", ana


def sharing_screens(start_table, game, viewport):
    """The same for what shows the game to others."""
    table = start_table(game, name=LONG_NAME, viewport=viewport)
    gm, ana = table.gm, table.join(LONG_NAME, viewport=viewport)
    tv = table.watch(viewport=viewport)
    yield "empty table screen", tv
    gm.press("End scene")
    gm.add_complication(LONG_NAME)
    gm.start_fight()
    ana.roll(game.skill)
    expect(tv.rolls.first).to_contain_text(game.skill)
    yield "table screen", tv
    tv.page.goto(f"{tv.page.url}?overlay")
    yield "overlay", tv
    ana.follow("Edit")
    expect(ana.page.get_by_text("It is your turn")).to_be_visible()
    yield "edit, while wanted", ana
    gm.follow("Recap")
    yield "previously", gm
    gm.follow("Full log")
    gm.page.get_by_text("Go to a scene").click()
    yield "full log", gm
    gm.follow("Dice Statistics")
    expect(gm.title).to_have_text("Were the dice cursed?")
    yield "statistics", gm


def campaign_screens(start_table, game, viewport):
    """The same for what is prepared, and for the house rules."""
    table = start_table(game, name=LONG_NAME, viewport=viewport)
    gm, ana = table.gm, table.join("Ana", viewport=viewport)
    gm.follow("Prepare")
    yield "prepare", gm
    gm.press("Add this adventure")
    expect(gm.field("Scene notes")).to_be_visible()
    yield "a scene", gm
    gm.button(re.compile("^Begin")).click()
    gm.page.locator(".scene_in_play").get_by_role("button", name="Show").click()
    expect(ana.latest).to_contain_text("showed")
    yield "a scene in play", gm
    gm.open_list("Contest")
    yield "contest", gm
    ana.page.locator("#open-log").click()
    expect(ana.dialog.locator(".prose")).to_be_visible()
    yield "handout", ana
    ana.page.goto(re.sub(r"c/\d+/$", "notes/", ana.page.url))
    yield "notes", ana


def violations(page, scheme, **options):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    found = Axe().run(page, options={"resultTypes": ["violations"], **options})
    return [
        f"{scheme}: {violation['id']}: {violation['nodes'][0]['html']}"
        for violation in found.response["violations"]
    ]


@pytest.mark.parametrize("viewport", [SMALL_PHONE, DESKTOP], ids=["phone", "desktop"])
@pytest.mark.parametrize("tour", [screens, evening_screens, sharing_screens, campaign_screens])
def test_every_screen_passes_axe_and_needs_no_sideways_scroll(start_table, game, tour, viewport):
    faults = []
    for name, person in tour(start_table, game, viewport):
        page = person.page
        page.wait_for_load_state()
        # Only colours differ in the dark.
        found = violations(page, "light") + violations(page, "dark", runOnly=AA_COLOUR_RULES)
        width = page.evaluate("document.documentElement.scrollWidth")
        if width > viewport["width"]:
            found.append(f"{width} px wide")
        for part in page.locator(".dialog, .prompt, .pending").all():
            if part.evaluate("part => part.scrollWidth > part.clientWidth"):
                found.append(f"{part.get_attribute('id')} scrolls sideways")
        faults += [f"{name}, {fault}" for fault in found]
    assert not faults, "\n".join(faults)
