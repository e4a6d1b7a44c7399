"""Chips, and edit mode."""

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
