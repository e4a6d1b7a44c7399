"""A live update keeps typed text, focus, scroll and armed chips, and moves no button."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import DESKTOP, PHONE, QWIXALTED, SMALL_PHONE

ORU = QWIXALTED.characters[0]


def places(person):
    """Where each visible button is on the screen, except those that come with a log entry."""
    boxes = """all => all.map(button => {
        const {x, y} = button.getBoundingClientRect();
        return [button.value || button.dataset.opens || button.dataset.show || button.id, x, y];
    })"""
    lasting = person.page.locator(":not(#log *, .stage .cover)")
    return person.page.get_by_role("button").and_(lasting).evaluate_all(boxes)


@pytest.mark.parametrize("viewport", [SMALL_PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_sheet_keeps_its_scroll_focus_chips_and_buttons(table, game, viewport):
    ana = table.join("Ana", viewport=viewport)
    ana.chip(game.chip).click()
    expect(ana.chip(game.chip)).to_have_attribute("aria-pressed", "true")
    last = ana.page.locator(".rolls button:enabled").last
    last.focus()
    before = places(ana)

    table.join("Ben").roll(game.skill)
    for name in ("Fog", "A very long and winding name for a complication", "Mud"):
        table.gm.add_complication(name)
    expect(ana.strip).to_contain_text("Mud")

    # Ben's arrival may add a button to help him.
    assert [place for place in places(ana) if place in before] == before
    expect(last).to_be_focused()
    expect(ana.chip(game.chip)).to_have_attribute("aria-pressed", "true")


def test_an_update_between_press_and_release_does_not_lose_the_tap(table, game):
    ana = table.join("Ana")
    ana.roll_button(game.skill).hover()
    ana.page.mouse.down()

    table.gm.add_complication("Fog")
    ana.has_odds(game.skill, game.odds_at_minus_one)
    ana.page.mouse.up()

    expect(ana.latest).to_contain_text("Fog")


def test_an_open_list_of_complications_stays_open(start_table):
    table = start_table()
    ana = table.join("Ana")
    table.gm.add_complication("Fog")
    ana.strip.get_by_role("button").click()

    table.gm.add_complication("Mud")

    expect(ana.strip.get_by_role("listitem").filter(has_text="Mud")).to_be_visible()


def test_the_gm_keeps_a_half_written_complication_while_a_player_joins(start_table):
    table = start_table(QWIXALTED)
    ana, gm = table.join("Ana"), table.gm
    gm.draft_complication("Rising", ORU, "Melee")
    gm.field("Complication").press("End")

    table.join("Ben").roll("Stealth")
    expect(gm.rolls).to_have_count(1)
    gm.page.keyboard.type(" tide\n")

    expect(ana.strip).to_contain_text("Rising tide")
    ana.has_odds("Melee", "5 dice")
    ana.has_odds("Archery", "6 dice")
    expect(gm.page.locator("#complications")).to_contain_text(f"{ORU} · Melee")


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_rolls_move_none_of_the_gms_buttons_and_a_newcomer_none_above_their_row(
    start_table, viewport
):
    table = start_table(QWIXALTED, viewport=viewport)
    ana, gm = table.join("Ana"), table.gm
    gm.add_complication("Fog")
    gm.is_done_sending()
    expect(gm.page.locator("#preview table")).to_have_count(0)
    before = places(gm)

    ben = table.join("Ben")
    row = gm.member(QWIXALTED.characters[1]).bounding_box()
    assert all(place in places(gm) for place in before if place[2] < row["y"])
    before = places(gm)

    ben.roll("Stealth")
    ana.roll("Melee")
    expect(gm.rolls).to_have_count(2)

    assert places(gm) == before


def test_a_field_being_edited_keeps_its_text_when_the_gm_edits_another(start_table):
    table = start_table(QWIXALTED)
    ana, gm = table.join("Ana"), table.gm
    gm.follow(ORU)
    gm.follow("Edit")
    ana.follow("Edit")
    ana.field("Concept").fill("A ferry")

    gm.field("Name").first.fill("Oru the Bold")
    gm.page.keyboard.press("Enter")
    expect(ana.field("Name").first).to_have_value("Oru the Bold")
    ana.page.keyboard.type("woman\n")

    expect(gm.field("Concept")).to_have_value("A ferrywoman")


def test_someone_reading_back_through_the_log_keeps_their_place(start_table):
    table = start_table(QWIXALTED)
    ana, gm = table.join("Ana"), table.gm
    ana.roll_often("Lore", 20)
    expect(gm.rolls).to_have_count(20)
    oldest = gm.rolls.last
    oldest.scroll_into_view_if_needed()
    before = oldest.bounding_box()["y"]

    ana.roll("Melee")

    expect(gm.rolls).to_have_count(21)
    assert oldest.bounding_box()["y"] == pytest.approx(before, abs=1)


def test_the_foot_of_a_page_scrolls_clear_of_a_full_dock(start_table):
    table = start_table(QWIXALTED, viewport=SMALL_PHONE)
    gm, ana = table.gm, table.join("Ana", viewport=SMALL_PHONE)
    gm.start_fight()
    for skill in ("Lore", "Sail"):
        gm.ask_for(skill)
    expect(ana.prompts).to_contain_text(["Lore", "Sail"])
    ana.page.get_by_text("Your tables").click(trial=True)
    expect(gm.prompts.filter(has_text="Sail")).to_have_count(1)
    gm.page.get_by_text("Create a character").filter(visible=True).click(trial=True)


def test_a_full_dock_leaves_skills_in_view_on_a_small_phone(start_table):
    table = start_table(QWIXALTED)
    gm, ana = table.gm, table.join("Ana", viewport=SMALL_PHONE)
    gm.allow_real_dice()
    gm.start_fight()
    for skill in ("Lore", "Sail"):
        gm.ask_for(skill)
    expect(ana.prompts).to_contain_text(["Lore", "Sail"])

    first = ana.roll_button("Archery").bounding_box()

    assert first["y"] + first["height"] <= ana.page.locator(".dock").bounding_box()["y"]
