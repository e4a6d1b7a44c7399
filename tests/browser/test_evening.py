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
    expect(ana.strip).to_contain_text("Nothing is in your way.")

    gm.add_npcs("Bandit", 2)
    gm.add_npcs("Sniper", 1)
    gm.open_card("Sniper")
    gm.press("Keep hidden")
    gm.start_fight()
    expect(ana.turn).to_be_visible()
    gm.pass_the_turn_to("Bandit 1")
    gm.attack("Nine Winters Magpie", "Weapon", faces="6 6 1 1")
    expect(ben.page.locator("header").get_by_label("Health 3 of 7")).to_be_visible()
    gm.correct("Bandit 1 hits Nine Winters Magpie for 4", "Less damage")
    expect(ben.rolls.first).to_contain_text("for 3")

    gm.pass_the_turn_to("Oru of the Ford")
    expect(ana.stage).to_contain_text("Your turn")
    ana.attack("Bandit 1", "Bladed ferry pole", faces="654111")
    expect(ben.member("Bandit")).to_contain_text("1 of 2 standing")
    ana.page.locator("#end-turn").click()
    expect(ana.prompts).to_have_count(0)
    assert "Sniper" not in ben.page.content()

    gm.correct("fells Bandit 1", "Void")
    expect(ben.member("Bandit")).to_contain_text("2 of 2 standing")
    gm.press_and_confirm("End combat")
    expect(ana.turn).to_have_count(0)


@pytest.mark.journey
def test_an_xceptional_scene_and_fight(sit_down):
    gm, ana, ben = sit_down(XCEPTIONAL)
    gm.ask_for("Engineering", seen_by="Only the GM")
    ana.answer("Engineering, target 2", faces="1 2")
    ben.answer("Engineering, target 2", faces="5 5")
    expect(gm.prompts).to_contain_text(re.compile("Success.*Failure", re.S))
    expect(ana.latest).to_contain_text("Rolled for the GM")
    gm.correct("Mother Rivet · Engineering", "Reveal")
    expect(ana.latest).to_contain_text("1 × 2 = 2")
    gm.press("End scene")
    expect(ben.entries.first).to_have_text("Scene 2")

    gm.add_npcs("Robot", 1)
    gm.start_fight()
    gm.pass_the_turn_to("Robot")
    gm.attack("Penny Parallax", "Strike", faces="1 1")
    ben.answer("Parry", faces="6 3")
    ben.press("Grace 4")
    ben.has_odds("Aim", "target 9")

    gm.pass_the_turn_to("Mother Rivet")
    ana.attack("Robot", "Strike", faces="5 5")
    expect(ana.latest).to_contain_text("5 × 5 = 25")
    gm.correct("Mother Rivet misses Robot", "Void")
    expect(ana.rolls.first).to_contain_text("Voided")
    ana.attack("Robot", "Strike", faces="2 2")
    # The Robot parries by itself. If it fails the choice is Ana's, which the GM can make too.
    expect(gm.rolls.filter(has_text="Robot · Parry")).to_have_count(1)
    lost = gm.entries.filter(has_text="hits Robot for 1")
    expect(gm.button("Rage 2").or_(lost).first).to_be_attached()
    ana.press("End turn")
    expect(gm.turn).not_to_contain_text("Mother Rivet")
    gm.pass_the_turn_to("Penny Parallax")
    expect(ben.stage).to_contain_text("Your turn")


def test_open_lists_follow_the_table_and_keep_what_was_typed(sit_down):
    gm, ana, _ = sit_down(QWIXALTED)
    gm.add_npcs("Bandit", 1)
    gm.open_card("Bandit")
    gm.press("Keep hidden")
    gm.start_fight()
    gm.pass_the_turn_to("Oru of the Ford")
    ana.press("Attack")
    ana.field("Real dice for the attack").fill("66666")
    gm.press("Show Bandit")
    expect(ana.button(re.compile("^Attack Bandit with Bladed ferry pole, 6 dice"))).to_be_visible()
    gm.add_complication("Rain")

    ana.button(re.compile("^Attack Bandit with Bladed ferry pole, 5 dice")).click()

    expect(ana.latest).to_contain_text("10 successes")


def test_tapping_the_skill_that_was_asked_for_answers_once(table, game):
    gm, ana = table.gm, table.join("Ana")
    gm.open_list("Ask for a roll")
    gm.page.get_by_text("unless you choose").click()
    gm.field("In the way, for this roll alone").fill("Glare")
    gm.press(game.skill)
    ana.has_odds(game.skill, game.odds_at_minus_one)
    expect(ana.roll_button(game.skill)).to_have_accessible_description("Asked of you")

    ana.roll(game.skill)

    expect(ana.latest).to_contain_text("Glare")
    expect(ana.prompts).to_have_count(0)
    expect(gm.button("Done")).to_be_visible()
    ana.has_odds(game.skill, game.odds)
    ana.roll(game.skill)
    expect(gm.rolls).to_have_count(2)
    expect(ana.latest).not_to_contain_text("Glare")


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


def test_a_gm_on_a_phone_reaches_a_sheet_from_the_list(start_table):
    table = start_table(viewport=PHONE)
    table.join("Ana")
    table.gm.add_npcs("Bandit", 10)

    table.gm.follow("Oru of the Ford")

    expect(table.gm.title).to_have_text("Oru of the Ford")
