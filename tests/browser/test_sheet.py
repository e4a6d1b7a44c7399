"""Chips, powers, health and edit mode."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import QWIXALTED, XCEPTIONAL


@pytest.mark.journey
def test_chips_change_the_odds_in_every_tab_and_clear_after_the_roll(start_table):
    ana = start_table(QWIXALTED).join("Ana")
    other_tab = ana.new_tab()

    ana.chip("Stunt").dblclick()
    ana.press("Charms")
    ana.page.get_by_text("Other", exact=True).click()
    ana.chip("Charm").click()
    ana.press("Close")
    for tab in (ana, other_tab):
        tab.has_odds("Survival", "8 dice")
    other_tab.roll("Survival")

    expect(ana.latest).to_contain_text("Zenith 5 + Stunt 2 + Charm 1 = 8 dice")
    ana.has_odds("Survival", "5 dice")
    expect(ana.chip("Stunt")).to_have_attribute("aria-pressed", "false")


def test_a_minus_that_the_gm_says_aloud_is_logged_as_the_players(table, game):
    ana = table.join("Ana")

    ana.chip({QWIXALTED: "Difficulty", XCEPTIONAL: "Shift down"}[game]).click()
    ana.has_odds(game.skill, game.odds_at_minus_one)
    ana.roll(game.skill)

    expect(table.gm.rolls).to_contain_text(["Ana"])
    ana.has_odds(game.skill, game.odds)


def test_editing_a_rating_and_a_name_changes_the_next_roll(table, game):
    rating, odds = {QWIXALTED: ("Zenith", "2 dice"), XCEPTIONAL: ("Rage", "target 6")}[game]
    ana = table.join("Ana")
    ana.follow("Edit")

    card = ana.page.get_by_role("group", name=rating, exact=True)
    card.get_by_role("radio", name="2").check()
    ana.field("Name").first.fill("Wren")
    ana.follow("Done")

    ana.has_odds(game.skill, odds)
    ana.roll(game.skill)
    expect(table.gm.rolls).to_contain_text([f"Wren · {game.skill}"])
    expect(table.gm.rolls).to_contain_text([f"{rating} 2"])


def test_a_new_skill_appears_on_a_sheet_that_is_already_open(start_table):
    table = start_table(XCEPTIONAL)
    ana = table.join("Ana")
    table.gm.follow("Mother Rivet")
    ana.follow("Edit")

    ana.field("New skill").fill("Welding")
    ana.press("Add skill")
    ana.page.get_by_role("group", name="Welding").get_by_role("radio", name="2").check()

    table.gm.has_odds("Welding", "target 8")
    table.gm.roll("Welding")
    expect(table.gm.latest).to_contain_text("Welding")


def test_who_sees_it_outlasts_a_visit_to_edit_mode(start_table):
    table = start_table(QWIXALTED)
    ana, ben = table.join("Ana"), table.join("Ben")
    ana.field("Who sees it").select_option(label="GM and me")
    ana.follow("Edit")
    ana.follow("Done")
    ana.is_live()

    ana.roll("Melee")

    expect(ben.entries.first).to_contain_text("A secret roll was made")


def test_the_tray_lists_powers_with_their_dice_abilities_and_text(start_table):
    ana = start_table(QWIXALTED).join("Ana")
    ana.press("Charms")
    powers = ana.dialog.locator(".power")
    expect(powers.first).to_have_text(re.compile(r"Noonday Stroke\s*Melee\s*Her blade.*\+3"))
    expect(powers).to_contain_text(["Read the River", "Artifact", "Valor"])
    powers.first.click()

    expect(ana.dialog).to_have_count(0)
    expect(ana.button("Charms")).to_have_text("Noonday Stroke +3")
    ana.has_odds("Melee", "9 dice")
    ana.has_odds("War", "6 dice")


def test_using_an_xception_tells_the_table_with_its_text(start_table):
    table = start_table(XCEPTIONAL)
    ana, ben = table.join("Ana"), table.join("Ben")
    ana.arm("Arc Hands")
    expect(ben.latest).to_contain_text(re.compile("Mother Rivet.*Arc Hands.*cut or weld"))
    ana.press("Use Girder Bones")
    expect(ben.latest).to_contain_text(re.compile("Mother Rivet.*Girder Bones.*steel"))


def test_an_arrow_follows_the_pool_and_not_the_modifiers_that_the_cap_has_cut(start_table):
    table = start_table(QWIXALTED)
    ana = table.join("Ana")
    for name in ("Fog -5", "Mud -5", "Blessing +5", "Luck +1"):
        table.gm.send("complications/", name=name, skills="Melee")
    ana.has_odds("Melee", "7 dice")
    expect(ana.roll_button("Melee").locator("small")).to_have_class("up")


def test_plus_three_typed_into_no_experience_is_three_whatever_changes_meanwhile(table):
    ana = table.join("Ana")
    ana.press("Change health")
    ana.field("XP").click()
    ana.page.keyboard.type("+")
    tracker = {QWIXALTED: "damage", XCEPTIONAL: "Grace"}[table.game]
    table.gm.send(f"c/{ana.character}/track/", tracker=tracker, to=2)
    expect(ana.dialog).not_to_contain_text("unhurt")
    ana.page.keyboard.type("3\n")
    expect(ana.dialog.locator(".tracker p").last).to_have_text("XP 3")
    # A numeric pad has no plus sign.
    assert ana.field("XP").get_attribute("inputmode") is None


def test_a_chip_or_a_complication_sends_under_5_kb_down_a_sheets_stream(table, game):
    ana = table.join("Ana")
    ana.page.add_init_script("""self.heard = 0; EventSource = class extends EventSource {
        constructor(url) {
            super(url);
            this.addEventListener("message", ({data}) => heard += new Blob([data]).size);
        }
    }""")
    ana.page.reload()
    ana.is_live()
    chip = ana.chip(game.chip).get_attribute("value")
    for path, fields, odds in (
        ("complications/", {"name": "Heavy rain"}, game.odds_at_minus_one),
        (f"c/{ana.character}/chips/", {"chip": chip, "state": 1}, game.odds),
    ):
        ana.page.evaluate("heard = 0")
        table.gm.send(path, **fields)
        ana.has_odds(game.skill, odds)
        assert 0 < ana.page.evaluate("heard") < 5000


def test_a_suggested_skill_brings_its_ability_in_edit_mode(start_table):
    ana = start_table(XCEPTIONAL).join("Ana")
    ana.follow("Edit")
    ana.field("New skill").fill("stealth ")
    ana.press("Add skill")
    expect(ana.page.get_by_role("group", name="stealth").get_by_label("Ability")).to_have_value(
        "Grace"
    )


def test_no_field_on_a_players_pages_cuts_a_long_paste(table):
    ana = table.join("Ana")
    sheet = ana.page.url
    create = re.sub(r"c/\d+/$", "characters/new/", sheet)
    for url in (table.room.url, sheet, f"{sheet}edit/", create):
        ana.page.goto(url)
        assert ana.page.locator("input:not([type=hidden])").count(), url
        assert ana.page.locator("[maxlength]").count() == 0, url
