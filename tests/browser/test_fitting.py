"""The sheet fits the screens that people have, and everything on it can be reached."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, QWIXALTED, SMALL_PHONE, XCEPTIONAL

LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff the Younger"


def size(width, height):
    return {"width": width, "height": height}


def within_reach(controls):
    """How many of these are 44 px high and have nothing over their top, middle or foot."""
    return controls.evaluate_all("""all => all.filter(control => {
        const {x, y, width, height} = control.getBoundingClientRect();
        const isClear = dy => control.contains(document.elementFromPoint(x + width / 2, y + dy));
        return height >= 44 && [1, height / 2, height - 1].every(isClear);
    }).length""")


def skills(person):
    return person.page.locator(".rolls button")


def is_whole(part):
    """Nothing of it is cut off by the screen's sides or the stage's edges."""
    return part.evaluate("""part => {
        const [own, stage] = [part, part.closest(".slides")].map(e => e.getBoundingClientRect());
        return part.scrollWidth <= part.clientWidth && own.left >= stage.left
            && own.right <= stage.right && own.top >= stage.top && own.bottom <= stage.bottom;
    }""")


def busy_fight(table):
    """A fight, real dice, complications and a request, all at once."""
    gm, ana = table.gm, table.players[0]
    gm.allow_real_dice()
    for name in ("Heavy rain", "Long range", LONG_NAME):
        gm.send("complications/", name=name)
    gm.start_fight()
    gm.ask_for("Dodge")
    expect(ana.prompts).to_have_count(2)


def test_all_25_abilities_can_be_tapped_with_complications_and_a_result_showing(start_table):
    table = start_table(QWIXALTED)
    ana = table.join("Ana", viewport=size(360, 740))
    for name in ("Heavy rain", "Long range", "Darkness", LONG_NAME):
        table.gm.send("complications/", name=name)
    expect(ana.strip).to_contain_text(LONG_NAME)
    ana.roll("Melee")
    assert within_reach(skills(ana)) == 25


def test_a_fight_with_a_request_waiting_leaves_most_abilities_in_reach(start_table):
    table = start_table(QWIXALTED)
    ana = table.join("Ana")
    busy_fight(table)
    for screen, least in ((size(360, 640), 18), (size(740, 340), 10), (SMALL_PHONE, 15)):
        ana.page.set_viewport_size(screen)
        assert within_reach(skills(ana)) >= least, screen
        assert within_reach(ana.page.locator(".chips > form button, #visibility")) == 5, screen


def test_the_dock_has_one_height_whatever_it_shows(table, game):
    gm, ana = table.gm, table.join(LONG_NAME, viewport=size(360, 740))
    dock = ana.page.locator(".dock")
    empty = dock.bounding_box()
    ana.roll(game.skill)
    assert dock.bounding_box() == empty
    ana.send("log/note/", text="And then " * 50)
    expect(ana.latest).to_contain_text("And then")
    assert dock.bounding_box() == empty
    ana.chip(game.chip).click()
    ana.field("Who sees it").select_option(label="Only the GM")
    gm.start_fight()
    gm.ask_for("Dodge")
    expect(ana.prompts).to_have_count(2)
    assert dock.bounding_box() == empty


@pytest.mark.parametrize("screen", [size(360, 640), size(740, 340)], ids=["upright", "sideways"])
def test_with_text_at_twice_its_size_everything_can_be_reached(table, game, screen):
    ana = table.join("Ana", viewport=screen)
    browser = ana.page.context.new_cdp_session(ana.page)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    busy_fight(table)
    expect(ana.page.locator("html")).to_have_css("font-size", "32px")

    assert ana.page.evaluate("document.documentElement.scrollWidth") == screen["width"]
    for control in ana.page.locator(":is(button, a, input, select):not(.stage *):visible").all():
        control.evaluate("control => control.scrollIntoView({block: 'start'})")
        assert within_reach(control) == 1, control.evaluate("control => control.outerHTML")
    answer = ana.button(re.compile("^Answer: roll Dodge"))
    answer.focus()
    answer.click()
    expect(ana.latest.locator(".verdict strong")).to_be_in_viewport()


@pytest.mark.parametrize("blessings", [1, 5], ids=["ten", "thirty"])
def test_a_great_pool_and_a_long_name_leave_the_result_readable(start_table, blessings):
    table = start_table(QWIXALTED)
    ana = table.join("Ana", viewport=SMALL_PHONE)
    ana.follow("Edit")
    ana.field("Name").first.fill(LONG_NAME)
    ana.follow("Done")
    ana.is_live()
    for count in range(blessings):
        table.gm.send("complications/", name=f"Blessing {'I' * (count + 1)} +5")
    ana.has_odds("Survival", f"{5 + 5 * blessings} dice")
    ana.roll("Survival")
    expect(ana.latest.locator(".die")).to_have_count(5 + 5 * blessings)
    assert is_whole(ana.latest.locator(".verdict strong"))
    assert is_whole(ana.latest.locator(".dice p"))


def test_a_laptop_has_the_story_beside_the_skills_and_half_of_one_still_has_the_log(table, game):
    ana = table.join("Ana", viewport=size(1366, 768))
    ana.roll(game.skill)
    for part in (".story .face", ".story em", ".profile li >> nth=0"):
        expect(ana.page.locator(part)).to_be_in_viewport(ratio=1)
    for screen in (size(1366, 768), size(683, 768)):
        ana.page.set_viewport_size(screen)
        expect(ana.rolls).to_be_in_viewport(ratio=1)
        assert within_reach(skills(ana)) == skills(ana).count()


def test_a_quick_npc_has_one_button(table):
    table.gm.send("npcs/", name="Marine", count=1)
    table.gm.follow("Marine")
    expect(skills(table.gm)).to_have_count(1)
    skills(table.gm).click()
    expect(table.gm.latest.locator(".verdict")).to_contain_text("Marine")


@pytest.mark.parametrize("screen", [size(375, 553), size(1366, 768)], ids=["phone", "laptop"])
def test_the_demo_opens_with_skills_chips_and_the_gms_field_in_reach(room, game, screen):
    visitor = room.person(screen)
    visitor.page.goto(room.url)
    visitor.press(f"Try {game}")
    visitor.is_live()
    chips = visitor.page.locator(".chips > form button")
    assert within_reach(skills(visitor)) >= 6
    assert within_reach(chips) == chips.count() > 0
    assert within_reach(visitor.field("Complication")) == 1


def test_the_adventures_fight_fits_the_gms_phone_and_the_smallest_one(start_table):
    table = start_table(XCEPTIONAL, viewport=PHONE)
    gm, ben = table.gm, table.join("Ben", "Penny Parallax", viewport=SMALL_PHONE)
    gm.follow("Prepare")
    gm.press("Add this adventure")
    for title in ("Umbrellas over Ninth Street", "The 11:40 from 1968", "Platform Zero"):
        gm.button(re.compile(f"^Begin .?{title}")).click()
        expect(gm.page.locator(".scene_in_play h3")).to_have_text(title)
    gm.send("complications/", name="Fog")
    gm.start_fight()
    expect(gm.member("Mister Unclaimed")).to_be_in_viewport(ratio=1)
    expect(ben.turn).to_be_visible()
    glance = ben.page.locator(".clock_glance")
    expect(glance).to_be_in_viewport(ratio=0.9)

    gm.allow_real_dice()

    expect(ben.field("Real dice")).to_be_visible()
    expect(glance).not_to_be_in_viewport()
    assert ben.strip.locator(".pill").evaluate("pill => pill.scrollWidth <= pill.clientWidth")

    gm.pass_the_turn_to("Mister Unclaimed")
    gm.attack("Penny Parallax", "Strike", faces="1 1")
    ben.answer("Parry", faces="6 1")

    expect(gm.prompts).to_contain_text(re.compile("Penny Parallax.? chooses which"))
    for ability in ("Rage 2", "Precognition 3", "Grace 4"):
        expect(ben.button(ability)).to_be_in_viewport(ratio=1)
