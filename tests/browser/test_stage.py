"""The stage shows what is wanted of you, or else what last happened at the table."""

import re

import pytest
from playwright.sync_api import expect

from sheets.screens.log import PAGE
from tests.browser.people import DESKTOP, QWIXALTED, SMALL_PHONE
from tests.server import manage

HOLD = 4000


@pytest.fixture
def table(start_table):
    table = start_table(QWIXALTED)
    table.join("Ana")
    return table


@pytest.fixture
def ana(table):
    return table.players[0]


def shows(person, words):
    """The slide that says this is the one in view."""
    expect(person.stage.locator(".slide").filter(has_text=words)).to_be_in_viewport(ratio=0.9)


def more(person):
    return person.button(re.compile(r"^\d+ more$"))


def whisper(gm, text):
    """Write a line for the GMs alone, and say its number."""
    gm.field("Add a line to the log").fill(text)
    gm.press("Post")
    expect(gm.entries.first).to_contain_text(text)
    return gm.log_numbers()[0]


@pytest.mark.journey
def test_a_friends_roll_a_note_and_a_complication_each_take_the_stage_unread(table, ana):
    unread = ana.page.locator("#unread")
    ben = table.join("Ben")
    expect(unread).to_have_text("2")
    ben.roll("Stealth")
    shows(ana, "Nine Winters Magpie · Stealth")
    ben.send("log/note/", text="Follow me")
    shows(ana, "Ben: Follow me")
    table.gm.send("complications/", name="Fog")
    shows(ana, "added Fog −1")
    ana.roll("Melee")
    expect(ana.rolls).to_have_count(2)
    expect(unread).to_have_text("5")
    ana.press("Log")
    expect(unread).to_be_empty()


def test_secrets_stay_off_the_stage(table, ana):
    ben = table.join("Ben")
    ben.field("Who sees it").select_option(label="Only the GM")
    ben.roll("Stealth")
    whisper(table.gm, "The butler did it")
    table.join("Cy")
    expect(ana.entries.first).to_contain_text("Cy")

    shows(ana, "A secret roll was made")
    shows(ben, "Rolled for the GM")
    expect(ben.latest.locator(".die")).to_have_count(0)
    expect(ben.latest.locator(".roll")).not_to_have_class(re.compile("success|failure"))


def test_your_own_result_holds_the_stage_while_others_wait_behind_it(table, ana):
    ben = table.join("Ben")
    ana.stop_the_clock()
    ana.roll("Melee")
    ben.roll("Stealth")
    table.gm.ask_for("Lore")
    expect(more(ana)).to_have_text("1 more")
    shows(ana, "Melee")

    ana.page.clock.run_for(HOLD)
    shows(ana, "The GM asks")
    more(ana).click()
    shows(ana, "Stealth")


def test_several_prompts_are_counted_and_a_new_one_does_not_push_another_aside(table, ana):
    table.gm.ask_for("Lore")
    shows(ana, "Lore")
    table.gm.ask_for("Sail")
    expect(more(ana)).to_have_text("1 more")
    shows(ana, "Lore")
    more(ana).click()
    shows(ana, "Sail")

    ana.button(re.compile("^Answer: roll Sail")).click()
    shows(ana, "Oru of the Ford · Sail")
    more(ana).click()
    shows(ana, "Lore")
    expect(more(ana)).to_have_count(0)


def test_dice_tumble_from_the_tap_and_land_in_turn_under_a_verdict_that_does_not_wait(ana):
    ana.stop_the_clock()
    with ana.stalled() as held:
        ana.roll_button("Survival").click()
        expect(ana.latest.locator(".tumbling .die")).to_have_count(5)
        ana.page.wait_for_function("document.getAnimations().length >= 5")
        held[0].continue_()
        expect(ana.latest.locator(".fresh .die")).to_have_count(5)
    style = "all => all.map(die => parseFloat(getComputedStyle(die, '::before').animationDelay))"
    delays = ana.latest.locator(".die").evaluate_all(style)
    assert delays == sorted(set(delays))
    expect(ana.latest.locator(".verdict strong")).to_have_css("animation-name", "none")


def test_dice_stop_tumbling_when_their_tap_is_refused_or_never_answered(table, ana):
    table.gm.allow_real_dice()
    ana.roll("Melee")
    ana.stop_the_clock()
    ana.field("Real dice").fill("6")
    ana.roll_button("Survival").click()
    expect(ana.toast).to_contain_text("5")
    shows(ana, "Melee")

    with ana.offline():
        ana.roll_button("Sail").click()
        shows(ana, "Roll Sail…")
        ana.page.clock.run_for(HOLD)
        shows(ana, "Melee")


def test_your_own_result_stays_while_the_stream_is_down(ana):
    ana.page.clock.install()
    ana.page.route("**/stream/*", lambda route: route.abort())
    ana.page.reload()
    ana.roll("Melee")
    ana.page.clock.run_for(2 * HOLD)
    shows(ana, "Melee")
    expect(ana.rolls).to_have_count(0)


def test_a_line_that_is_withdrawn_and_a_roll_that_is_voided_change_on_the_stage(table, ana):
    ana.send("log/note/", text="The butler did it")
    shows(ana, "The butler")
    ana.send(f"log/{ana.log_numbers()[0]}/withdraw/")
    expect(ana.page.get_by_text("The butler")).to_have_count(0)

    ana.roll("Melee")
    expect(ana.rolls).to_have_count(1)
    table.gm.send(f"log/{ana.log_numbers()[0]}/undo/")
    shows(ana, "Voided")


@pytest.mark.database
def test_a_restore_takes_what_never_happened_off_the_stage(table, ana, server, tmp_path):
    manage(server.data_dir, "backup", tmp_path / "backup").check_returncode()
    ana.roll("Melee")
    with server.stopped():
        manage(server.data_dir, "restore", tmp_path / "backup").check_returncode()
    shows(ana, "Tap a skill to roll it.")
    table.gm.send("complications/", name="Fog")
    shows(ana, "Fog")


def test_a_private_line_that_is_revealed_takes_the_stage_and_its_old_place_in_the_log(table, ana):
    secret = whisper(table.gm, "The butler did it")
    ana.roll("Melee")
    table.gm.send(f"log/{secret}/reveal/")
    for person in table.everyone:
        expect(person.entries).to_have_count(5)
        assert person.log_numbers() == [5, 4, 3, 2, 1]
    expect(ana.entries.nth(2)).to_contain_text("The butler did it")
    shows(ana, "The butler did it")


def test_a_line_revealed_from_long_ago_waits_for_its_own_page_of_the_log(table, ana):
    secret = whisper(table.gm, "The butler did it")
    ana.roll_often("Lore", PAGE)
    ana.page.set_viewport_size(DESKTOP)
    ana.page.reload()
    table.gm.send(f"log/{secret}/reveal/")
    expect(ana.entries.first).to_contain_text("The butler")
    ana.press("Older entries")
    expect(ana.button("Older entries")).to_have_count(0)
    assert ana.log_numbers() == list(range(PAGE + 4, 0, -1))


def test_a_small_phone_shows_the_whole_of_what_an_attack_did(start_table):
    table = start_table(QWIXALTED)
    ben = table.join("Ben", "Nine Winters Magpie", viewport=SMALL_PHONE)
    table.gm.add_npcs("The Usurer of Brine", 1)
    table.gm.start_fight()
    table.gm.pass_the_turn_to("Nine Winters Magpie")
    expect(ben.button("Attack")).to_be_visible()
    ben.attack("The Usurer of Brine", "Unarmed")
    blow = ben.latest.locator(".verdict span")
    expect(blow).to_contain_text("Brine")
    assert blow.evaluate(
        "e => e.scrollWidth <= e.clientWidth && e.scrollHeight < e.clientHeight + 4"
    )


def test_a_double_tap_on_the_stage_selects_no_text(ana):
    ana.latest.get_by_text("Tap a skill").dblclick()
    assert ana.page.evaluate("String(getSelection())") == ""


def test_the_systems_close_request_closes_a_dialog(ana):
    """Android's Back makes one. So does Escape, once the page's own listener is kept from it."""
    ana.page.evaluate("addEventListener('keydown', event => event.stopPropagation(), true)")
    for _ in range(2):
        ana.page.locator(".tray-button").click()
        expect(ana.dialog).to_be_visible()
        ana.page.keyboard.press("Escape")
        expect(ana.dialog).to_have_count(0)
