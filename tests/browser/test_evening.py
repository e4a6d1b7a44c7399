"""A scene and a fight of each game, on three phones. Real dice make the outcomes certain."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, QWIXALTED, XCEPTIONAL


@pytest.fixture
def sit_down(start_table):
    def sit(game):
        table = start_table(game, viewport=PHONE)
        ana, ben = table.join("Ana"), table.join("Ben")
        table.gm.allow_real_dice()
        return table.gm, ana, ben

    return sit


def pass_the_turn_to(gm, name):
    """Initiative is always thrown by the app, so the order is not known."""
    whose = gm.page.locator(".turn b")
    while (now := whose.text_content()) != name:
        gm.press("Next turn")
        expect(whose).not_to_have_text(now)


@pytest.mark.journey
def test_a_qwixalted_scene_and_fight(sit_down):
    gm, ana, ben = sit_down(QWIXALTED)
    gm.add_complication("Darkness")
    gm.ask_for("Awareness")
    ben.press("Party")
    ben.press("Help Oru of the Ford")
    expect(ana.strip).to_contain_text("Help from Nine Winters Magpie")
    ana.page.reload()
    ana.answer("Awareness, 3 dice", faces="6 4 1")
    expect(gm.prompts).to_contain_text("3 successes")
    gm.press("Roll for Nine Winters Magpie")
    expect(ben.prompts).to_have_count(0)
    ben.press("Sheet")
    gm.press("End scene")
    expect(ana.strip).to_have_text("Nothing is in your way.")

    gm.add_npcs("Bandit", 2)
    gm.start_fight()
    expect(ana.turn).to_be_visible()
    assert "Bandit" not in ana.page.content()
    pass_the_turn_to(gm, "Bandit 1")
    expect(ana.turn).to_contain_text("The GM’s turn")
    gm.attack("Nine Winters Magpie", "Weapon, 4 dice", faces="6 6 1 1")
    expect(gm.field("Damage to Nine Winters Magpie")).to_have_value("4")
    gm.field("Damage to Nine Winters Magpie").fill("2")
    ana.roll("Lore")
    expect(gm.dock).to_contain_text("Lore")
    gm.press("Apply damage")
    expect(ben.page.locator(".heading")).to_contain_text("2 damage")

    pass_the_turn_to(gm, "Oru of the Ford")
    expect(ana.turn).to_contain_text("Your turn")
    ana.attack("Bandit 1", "Bladed ferry pole, 6 dice", faces="654111")
    gm.press("Apply damage")
    expect(ben.party).to_contain_text("down")
    assert "Bandit 2" not in ben.page.content()
    ana.press("Next turn")
    expect(ana.turn).not_to_contain_text("Your turn")

    gm.correct("hits Bandit 1 for", "Undo")
    expect(ben.party).not_to_contain_text("down")
    gm.press_and_confirm("End combat")
    expect(ana.turn).to_have_count(0)


@pytest.mark.journey
def test_an_xceptional_scene_and_fight(sit_down):
    gm, ana, ben = sit_down(XCEPTIONAL)
    gm.ask_for("Engineering", seen_by="Only the GM")
    ana.answer("Engineering, target 2", faces="1 2")
    ben.answer("Engineering, target 2", faces="5 5")
    expect(gm.prompts).to_contain_text(re.compile("Success.*Failure", re.S))
    expect(ana.dock).to_contain_text("Rolled for the GM")
    gm.correct("Mother Rivet · Engineering", "Reveal")
    expect(ana.dock).to_contain_text("1 × 2 = 2")
    gm.press("End scene")
    expect(ben.entries.first).to_have_text("Scene 2")

    gm.add_npcs("Robot", 1)
    gm.start_fight()
    pass_the_turn_to(gm, "Robot")
    gm.attack("Penny Parallax", "Strike, target 4", faces="1 1")
    ben.answer("Parry", faces="6 3")
    ben.press("Grace 4")
    ben.has_odds("Aim", "target 9")

    pass_the_turn_to(gm, "Mother Rivet")
    ana.field("Real dice").fill("5 5")
    ana.attack("Robot", "Strike, target 12")
    expect(ana.dock).to_contain_text("5 × 5 = 25")
    expect(ana.field("Real dice")).to_have_value("")
    gm.correct("Mother Rivet · Strike at Robot", "Void")
    expect(ana.dock).to_contain_text("Voided")
    for points in (2, 1):
        ana.attack("Robot", "Strike, target 12", faces="2 2")
        gm.press("Roll for Robot")
        # Whoever the dice give the choice to, the GM can make it.
        gm.press(f"Rage {points}")
    expect(ben.party).to_contain_text("unconscious")
    ana.press("Next turn")
    expect(ben.turn).to_contain_text("Your turn")


def test_open_lists_follow_the_table_and_keep_what_was_typed(sit_down):
    gm, ana, _ = sit_down(QWIXALTED)
    gm.add_npcs("Bandit", 1)
    gm.start_fight()
    ana.press("Attack")
    ana.field("Real dice for the attack").fill("66666")
    gm.button(re.compile("Show the order$")).click()
    gm.press("Show Bandit in the fight")
    expect(ana.button(re.compile("^Attack Bandit with Bladed ferry pole, 6 dice"))).to_be_visible()
    expect(gm.button("Reroll initiative")).to_be_visible()
    gm.page.keyboard.press("Escape")
    gm.press("Next turn")
    gm.add_complication("Rain")

    ana.button(re.compile("^Attack Bandit with Bladed ferry pole, 5 dice")).click()

    expect(ana.dock).to_contain_text("10 successes")


def test_tapping_the_skill_that_was_asked_for_answers_once(table, game):
    gm, ana = table.gm, table.join("Ana")
    gm.open_list("Ask for a roll")
    gm.page.get_by_text("unless you choose").click()
    gm.field("In the way, for this roll alone").fill("Glare")
    gm.press(game.skill)
    ana.has_odds(game.skill, game.odds_at_minus_one)
    expect(ana.roll_button(game.skill)).to_have_accessible_description("Asked of you")

    ana.roll(game.skill)

    expect(ana.dock).to_contain_text("Glare")
    expect(ana.prompts).to_have_count(0)
    expect(gm.button("Done")).to_be_visible()
    ana.has_odds(game.skill, game.odds)
    ana.roll(game.skill)
    expect(gm.rolls).to_have_count(2)
    expect(ana.dock).not_to_contain_text("Glare")


def test_edit_mode_says_when_the_table_is_waiting(start_table):
    table = start_table()
    gm, ana = table.gm, table.join("Ana")
    ana.follow("Edit")
    cue = ana.page.locator(".wanted")

    gm.ask_for("Lore")
    expect(cue).to_have_text("The table is waiting for you")
    gm.press("Withdraw")
    expect(cue).to_have_text("Each field saves by itself.")
    gm.start_fight()
    expect(cue).to_have_text("It is your turn")


def test_a_gm_on_a_phone_reaches_a_sheet_through_the_party_tab(start_table):
    table = start_table(viewport=PHONE)
    table.join("Ana")
    table.gm.add_npcs("Bandit", 10)

    table.gm.press("Party")

    expect(table.gm.party).to_be_in_viewport(ratio=1)
    table.gm.follow("Oru of the Ford")
    expect(table.gm.title).to_have_text("Oru of the Ford")
