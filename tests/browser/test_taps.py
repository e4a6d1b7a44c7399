"""A tap acts once, or says that it did not."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.people import QWIXALTED

ORU, MAGPIE, _ = QWIXALTED.characters


@pytest.fixture
def table(start_table):
    table = start_table(QWIXALTED)
    table.join("Ana", has_touch=True)
    return table


@pytest.fixture
def ana(table):
    return table.players[0]


def rolled_only(table, *skills):
    """One more roll queues behind Ana's other taps, so any repeat has shown by the time it does."""
    table.players[0].roll_button("Lore").click()
    for person in table.everyone:
        expect(person.rolls.first).to_contain_text("Lore")
        expect(person.rolls).to_have_count(len(skills) + 1)
        expect(person.rolls).to_contain_text(["Lore", *reversed(skills)])


def lose_the_answer(route):
    route.fetch()
    route.abort()


@pytest.mark.database
def test_a_double_click_makes_one_roll(table, ana):
    ana.roll_button("Melee").dblclick()
    rolled_only(table, "Melee")


def test_a_double_tap_makes_one_roll(table, ana):
    box = ana.roll_button("Melee").bounding_box()
    finger = [{"x": box["x"] + 20, "y": box["y"] + 20}]
    screen, start = ana.page.context.new_cdp_session(ana.page), time.time()
    # The touches carry their own times, so a busy machine cannot pull them apart.
    for step, (kind, points) in enumerate([("touchStart", finger), ("touchEnd", [])] * 2):
        touch = {"type": kind, "touchPoints": points, "timestamp": start + step * 0.06}
        screen.send("Input.dispatchTouchEvent", touch)
    expect(ana.latest).to_contain_text("Melee")
    rolled_only(table, "Melee")


def test_a_key_held_down_makes_one_roll(table, ana):
    ana.roll_button("Melee").focus()
    for _ in range(3):
        ana.page.keyboard.down("Enter")
    ana.page.keyboard.up("Enter")
    rolled_only(table, "Melee")


@pytest.mark.journey
def test_a_tap_resent_after_a_lost_answer_makes_one_roll(table, ana):
    ana.page.route("**/taps/", lose_the_answer, times=1)

    with ana.page.expect_response("**/taps/"):
        ana.roll_button("Melee").click()

    expect(ana.toast).to_be_empty()
    rolled_only(table, "Melee")


@pytest.mark.database
def test_with_three_tabs_open_a_roll_shows_once_in_each(table, ana):
    table.players += [ana.new_tab(), ana.new_tab()]
    table.players[1].roll("Melee")
    rolled_only(table, "Melee")


def test_an_impatient_player_in_a_stall_makes_one_roll(table, ana):
    with ana.stalled():
        for _ in range(3):
            ana.roll_button("Melee").click()
            expect(ana.roll_button("Melee")).to_have_attribute("aria-busy", "true")
        expect(ana.outbox).to_contain_text("Waiting to send: Roll Melee.")
    expect(ana.outbox).to_be_hidden()
    rolled_only(table, "Melee")


@pytest.mark.journey
def test_taps_made_offline_are_named_and_then_sent_in_order_with_their_chips(table, ana):
    with ana.offline():
        for badge in ("+1", "+2"):
            ana.chip("Stunt").click()
            expect(ana.chip("Stunt")).to_have_text(f"Stunt {badge}")
        for skill in ("Melee", "Sail"):
            ana.roll_button(skill).click()
        expect(ana.outbox).to_contain_text("Stunt · Stunt · Roll Melee · Roll Sail")
        expect(ana.page.get_by_text("Out of touch with the table")).to_be_in_viewport()

    expect(table.gm.rolls).to_contain_text(["Eclipse 2 = 2 dice", "Dawn 6 + Stunt 2 = 8 dice"])
    expect(ana.outbox).to_be_hidden()
    rolled_only(table, "Melee", "Sail")


def test_a_roll_does_not_wait_for_the_answers_to_its_chips(table, ana):
    ana.page.route("**/taps/", lambda route: None, times=2)
    for _ in range(2):
        ana.chip("Stunt").click()
    with ana.page.expect_response("**/taps/") as answered:
        ana.roll_button("Melee").click()
    assert [answer["status"] for answer in answered.value.json()] == [200] * 3
    expect(ana.latest).to_contain_text("Dawn 6 + Stunt 2 = 8 dice")


def test_a_tap_that_is_stuck_survives_a_reload(table, ana):
    ana.page.route("**/taps/", lambda route: route.abort())
    ana.roll_button("Melee").click()
    ana.page.reload()
    expect(ana.outbox).to_contain_text("Roll Melee")
    ana.page.unroute("**/taps/")
    rolled_only(table, "Melee")


@pytest.mark.parametrize(("choice", "rolled"), [("Send", ["Melee"]), ("Discard", [])])
def test_a_tap_that_waited_half_a_minute_is_not_sent_by_itself(table, ana, choice, rolled):
    ana.page.clock.install()
    ana.page.reload()
    with ana.offline():
        ana.roll_button("Melee").click()
        ana.page.clock.fast_forward(31_000)
    ana.is_live()
    expect(ana.outbox).to_contain_text("Not sent, or not answered: Roll Melee")
    expect(table.gm.rolls).to_have_count(0)
    ana.press(choice)
    rolled_only(table, *rolled)


def test_a_roll_is_discarded_with_the_chip_that_waited_too_long_before_it(table, ana):
    ana.page.clock.install()
    ana.page.reload()
    with ana.offline():
        ana.chip("Stunt").click()
        ana.page.clock.fast_forward(31_000)
        ana.roll_button("Melee").click()
    expect(ana.outbox).to_contain_text("Not sent, or not answered: Stunt · Roll Melee")
    ana.press("Discard")
    rolled_only(table)


def test_a_tap_does_not_overtake_one_that_is_stuck_in_another_tab(table, ana):
    other = ana.new_tab()
    other.page.route("**/taps/", lambda route: route.abort())
    other.chip("Stunt").click()
    ana.roll_button("Melee").click()
    expect(table.gm.rolls).to_contain_text(["Dawn 6 + Stunt 1 = 7 dice"])


def test_words_that_another_tab_has_sent_do_not_come_back_to_be_sent_again(table):
    gm = table.gm
    gm.page.route("**/taps/", lambda route: route.abort())
    gm.field("Complication").fill("Mud")
    gm.press("Add complication")
    expect(gm.new_tab().button("Clear Mud")).to_be_visible()
    gm.is_done_sending()
    expect(gm.field("Complication")).to_have_value("")


def test_every_tap_that_is_refused_is_named(table):
    gm = table.gm
    with gm.offline():
        for name in ("Fog -9", "Mud -8", "Rain"):
            gm.field("Complication").fill(name)
            gm.press("Add complication")
        gm.field("Complication").fill("Hail")
    expect(gm.button("Clear Rain")).to_be_visible()
    expect(gm.toast).to_contain_text(re.compile("“Fog -9”.*“Mud -8”"))


def test_a_complication_that_had_to_wait_keeps_every_choice(table, ana):
    ben, gm = table.join("Ben"), table.gm
    gm.draft_complication("Mud", ORU, MAGPIE, "Stealth", "Survival")
    with gm.offline():
        gm.press("Add complication")
        expect(gm.outbox).to_contain_text("Add complication “Mud”")

    ana.has_odds("Survival", "4 dice")
    ana.has_odds("Stealth", "2 dice")
    ben.has_odds("Stealth", "5 dice")


@pytest.mark.parametrize("fault", [lambda route: None, lose_the_answer], ids=["slow", "lost"])
@pytest.mark.database
def test_a_form_pressed_again_for_want_of_an_answer_acts_once(table, ana, fault):
    gm = table.gm
    gm.draft_complication("Mud")
    gm.page.route("**/taps/", fault, times=1)
    gm.press("Add complication")
    gm.field("Complication").press("Enter")

    gm.add_complication("Rain")
    ana.has_odds("Melee", "4 dice")
    expect(gm.button("Clear Mud")).to_have_count(1)


def test_an_answer_leaves_what_has_been_typed_since_its_tap(table):
    gm = table.gm
    with gm.stalled():
        gm.field("Complication").fill("Fog -9")
        gm.press("Add complication")
        gm.field("Complication").press_sequentially("High winds")
    expect(gm.toast).to_contain_text("“Fog -9”: Complication: the weight must be 1 to 5.")
    expect(gm.field("Complication")).to_have_value("High winds")


def test_a_refused_form_gets_its_words_back(table):
    gm = table.gm
    gm.field("Complication").fill("Fog -9")
    gm.press("Add complication")
    gm.is_done_sending()
    expect(gm.field("Complication")).to_have_value("Fog -9")


def test_a_read_with_no_answer_says_so_and_holds_up_no_tap(table):
    gm = table.gm
    gm.page.clock.install()
    gm.page.reload()
    gm.page.route("**/ask/", lambda route: None)
    gm.press("Ask for a roll")
    gm.page.keyboard.press("Escape")
    gm.add_complication("Fog")
    gm.page.clock.fast_forward(9_000)
    expect(gm.toast).to_contain_text("did not answer")


def test_who_sees_it_is_the_same_in_every_tab(table, ana):
    other = ana.new_tab()
    for choice, value in (("GM and me", "private"), ("Everyone", "everyone")):
        other, ana = ana, other
        ana.field("Who sees it").select_option(label=choice)
        expect(other.field("Who sees it")).to_have_value(value)


def test_a_seventh_page_works_and_the_first_says_why_it_has_paused(table, ana):
    *_, seventh = (ana.new_tab() for _ in range(6))
    seventh.roll("Melee")
    expect(ana.status).to_have_text("Not live")
    ana.press("Follow this one")
    expect(ana.rolls).to_have_count(1)


def test_the_same_line_can_be_posted_twice_on_purpose(table):
    for count in (1, 2):
        table.gm.field("Add a line to the log").fill("Knock")
        table.gm.press("Post")
        expect(table.gm.entries.filter(has_text="Knock")).to_have_count(count)
        table.gm.is_done_sending()


def test_a_proxys_error_page_is_never_shown_as_an_answer(ana):
    page = '<hx-partial id="log">Bad gateway</hx-partial>'
    ana.page.route("**/taps/", lambda route: route.fulfill(status=502, body=page))

    ana.roll_button("Melee").click()

    expect(ana.outbox).to_contain_text("Roll Melee")
    expect(ana.page.get_by_text("Bad gateway")).to_have_count(0)
