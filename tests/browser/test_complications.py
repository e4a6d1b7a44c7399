"""The GM adds complications, and every open sheet follows."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import QWIXALTED, XCEPTIONAL

ORU, MAGPIE, _ = QWIXALTED.characters


@pytest.mark.journey
def test_a_complication_hits_everyone_on_every_roll_until_it_is_cleared(table, game):
    ana, ben = table.join("Ana"), table.join("Ben")

    table.gm.add_complication("Fog")
    expect(table.gm.field("Complication")).to_be_empty()
    expect(ben.strip).to_contain_text("Fog −1")
    ana.has_odds(game.skill, game.odds_at_minus_one)
    ana.roll(game.skill)
    expect(ben.rolls).to_contain_text(["− Fog 1"])
    ana.has_odds(game.skill, game.odds_at_minus_one)

    table.gm.press("Clear Fog")
    ana.has_odds(game.skill, game.odds)
    expect(ben.strip).not_to_contain_text("Fog")


def test_a_complication_hits_only_the_chosen_characters_and_rolls(start_table):
    table = start_table(QWIXALTED)
    ana, ben = table.join("Ana"), table.join("Ben")

    table.gm.add_complication("Mud", ORU, "Dawn", "Stealth", weight=2)
    table.gm.add_complication("Glare", "Everyone but…", ORU)

    expect(ben.strip).to_contain_text("Glare")
    ben.has_odds("Stealth", "5 dice")
    ana.has_odds("Melee", "4 dice")
    ana.has_odds("Stealth", "1 die")
    ana.has_odds("Survival", "5 dice")


def test_each_character_spends_a_next_roll_complication_separately(table, game):
    ana, ben = table.join("Ana"), table.join("Ben")
    table.gm.add_complication("Stumble", "Next roll only")
    ana.has_odds(game.skill, game.odds_at_minus_one)

    ana.roll(game.skill)
    expect(ana.latest).to_contain_text("Stumble")
    ana.has_odds(game.skill, game.odds)
    expect(ben.rolls).to_have_count(1)
    expect(ben.strip).to_contain_text("Stumble")

    ben.roll(game.skill)
    expect(ben.latest).to_contain_text("Stumble")
    expect(table.gm.button("Clear Stumble")).to_have_count(0)


def test_the_preview_shows_new_odds_and_follows_the_table_without_changing_it(start_table):
    table = start_table(QWIXALTED)
    ana = table.join("Ana")
    preview = table.gm.page.locator("#preview")

    table.gm.draft_complication("Fog", "Survival")
    expect(preview.get_by_role("table", name=ORU)).to_contain_text("97% → 94%")
    table.join("Ben")

    expect(preview.get_by_role("table", name=MAGPIE)).to_contain_text("88% → 75%")
    ana.has_odds("Survival", "5 dice")


def test_a_cleared_complication_becomes_the_first_suggestion(start_table):
    table = start_table(XCEPTIONAL)
    ana = table.join("Ana")
    table.gm.add_complication("Tear gas")
    table.gm.press("Clear Tear gas")
    first = table.gm.page.locator("#suggestions").get_by_role("button").first
    expect(first).to_have_text("Tear gas")
    ana.has_odds("Strike", "target 12")

    first.click()
    table.gm.press("Add complication")

    ana.has_odds("Strike", "target 8")


def test_a_qwixalted_sheet_says_when_the_cap_and_the_minimum_bite(start_table):
    table = start_table(QWIXALTED)
    ana = table.join("Ana")

    table.gm.add_complication("Storm", weight=5)
    table.gm.add_complication("Fog")
    expect(ana.strip).to_contain_text("Difficulty capped at 5")
    expect(ana.strip).to_contain_text("One-die minimum")

    table.gm.add_complication("Blessing", counts_as="Bonus dice", weight=3)
    ana.has_odds("Melee", "4 dice")
    table.gm.add_complication("Poison", counts_as="Penalty")
    ana.has_odds("Melee", "3 dice")


def test_an_xceptional_sheet_says_when_the_shift_is_capped(start_table):
    table = start_table(XCEPTIONAL)
    ana = table.join("Ana")

    table.gm.add_complication("High ground", counts_as="Advantage")
    ana.has_odds("Strike", "target 16")
    table.gm.add_complication("Surprise", counts_as="Advantage")

    expect(ana.strip).to_contain_text("Rank shift capped at +1")
    ana.has_odds("Strike", "target 16")


def test_a_refused_complication_says_why_and_keeps_what_was_typed(start_table):
    gm = start_table(QWIXALTED).gm
    gm.press("Add complication")
    expect(gm.field("Complication")).to_have_accessible_description("Give it a name first.")

    gm.field("Complication").fill("Fog -9")
    gm.press("Add complication")

    gm.is_done_sending()
    expect(gm.page.locator("#complication-error")).to_contain_text("must be 1 to 5")
    expect(gm.field("Complication")).to_have_value("Fog -9")
