"""A tap acts once, or says that it did not."""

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
    expect(ana.dock).to_contain_text("Melee")
    rolled_only(table, "Melee")


def test_a_key_held_down_makes_one_roll(table, ana):
    ana.roll_button("Melee").focus()
    for _ in range(3):
        ana.page.keyboard.down("Enter")
    ana.page.keyboard.up("Enter")
    rolled_only(table, "Melee")


@pytest.mark.journey
def test_a_tap_resent_after_a_lost_answer_makes_one_roll(table, ana):
    ana.page.route("**/roll/", lose_the_answer, times=1)

    with ana.page.expect_response("**/roll/"):
        ana.roll_button("Melee").click()

    expect(ana.toast).to_be_empty()
    rolled_only(table, "Melee")


@pytest.mark.database
def test_with_three_tabs_open_a_roll_shows_once_in_each(table, ana):
    table.players += [ana.new_tab(), ana.new_tab()]
    table.players[1].roll("Melee")
    rolled_only(table, "Melee")


def test_a_tap_that_could_not_be_sent_says_so_and_can_be_tried_again(table, ana):
    with ana.offline():
        ana.roll_button("Melee").click()
        expect(ana.toast).to_contain_text("could not be sent")
    expect(table.gm.rolls).to_have_count(0)

    ana.press("Try again")

    expect(ana.dock).to_contain_text("Melee")
    expect(ana.toast).to_be_empty()
    rolled_only(table, "Melee")


def test_trying_again_does_not_repeat_a_tap_that_had_arrived(table, ana):
    ana.page.route("**/roll/", lose_the_answer)
    ana.roll_button("Melee").click()
    expect(ana.toast).to_contain_text("no answer")
    ana.page.unroute("**/roll/")

    ana.press("Try again")

    rolled_only(table, "Melee")


def test_a_tap_that_gets_through_does_not_hide_that_the_one_before_it_failed(table, ana):
    held = []
    ana.page.route("**/chips/", lambda route: held.append(route), times=1)
    with ana.page.expect_request("**/chips/"):
        ana.chip("Stunt").click()
    ana.roll_button("Melee").click()

    ana.page.route("**/chips/", lambda route: route.abort())
    held[0].abort()

    expect(ana.dock).to_contain_text("Melee")
    ana.is_done_sending()
    expect(ana.toast).to_contain_text("could not be sent")


def test_trying_a_complication_again_sends_every_choice(table, ana):
    ben, gm = table.join("Ben"), table.gm
    gm.draft_complication("Mud", ORU, MAGPIE, "Stealth", "Survival")
    gm.page.route("**/complications/", lambda route: route.abort())
    gm.press("Add complication")
    expect(gm.toast).to_contain_text("could not be sent")
    gm.page.unroute("**/complications/")

    gm.press("Try again")

    ana.has_odds("Survival", "4 dice")
    ana.has_odds("Stealth", "2 dice")
    ben.has_odds("Stealth", "5 dice")


@pytest.mark.parametrize("answer", ["slow", "lost"])
@pytest.mark.database
def test_a_form_pressed_again_for_want_of_an_answer_acts_once(table, ana, answer):
    gm, held = table.gm, []
    gm.draft_complication("Mud")
    if answer == "slow":
        gm.page.route("**/complications/", lambda route: held.append(route), times=1)
    else:
        gm.page.route("**/complications/", lose_the_answer, times=3)
    with gm.page.expect_request("**/complications/"):
        gm.press("Add complication")
    if answer == "lost":
        expect(gm.toast).to_contain_text("no answer")

    gm.field("Complication").press("Enter")
    for route in held:
        route.continue_()
    expect(gm.field("Complication")).to_have_value("")
    gm.is_done_sending()

    gm.add_complication("Rain")
    ana.has_odds("Melee", "4 dice")
    expect(gm.button("Clear Mud")).to_have_count(1)


def test_the_same_line_can_be_posted_twice_on_purpose(table):
    for count in (1, 2):
        table.gm.field("Add a line to the log").fill("Knock")
        table.gm.press("Post")
        expect(table.gm.entries.filter(has_text="Knock")).to_have_count(count)
        table.gm.is_done_sending()


def test_a_proxys_error_page_is_never_shown_as_an_answer(ana):
    page = '<hx-partial id="log">Bad gateway</hx-partial>'
    ana.page.route("**/roll/", lambda route: route.fulfill(status=502, body=page))

    ana.roll_button("Melee").click()

    expect(ana.button("Try again")).to_be_visible()
    expect(ana.page.get_by_text("Bad gateway")).to_have_count(0)
