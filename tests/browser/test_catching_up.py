"""A phone that has been away catches up by itself, with each event once and in order."""

import signal

import pytest
from playwright.sync_api import expect

from sheets.live.updates import MAX_REPLAY
from sheets.screens.log import PAGE
from tests.browser.people import DESKTOP, QWIXALTED
from tests.server import manage

pytestmark = pytest.mark.database


@pytest.fixture
def table(start_table):
    table = start_table(QWIXALTED)
    table.join("Ana")
    table.join("Ben")
    return table


def play_on(table):
    ben = table.players[1]
    ben.roll("Stealth")
    table.gm.add_complication("Fog")
    ben.roll("Larceny")


def has_caught_up(ana):
    ana.is_live()
    ana.has_odds("Survival", "4 dice")
    ana.roll("Melee")
    expect(ana.rolls).to_contain_text(["Melee", "Larceny", "Stealth"])
    # Two joins, two picks, three rolls and a complication.
    assert ana.log_numbers() == [8, 7, 6, 5, 4, 3, 2, 1]


def test_a_phone_that_slept_catches_up(table):
    ana = table.players[0]
    with ana.asleep():
        play_on(table)
        expect(ana.rolls).to_have_count(0)
    has_caught_up(ana)


def test_a_page_that_wakes_is_not_live_until_it_hears_the_stream(table):
    ana = table.players[0]
    with ana.hidden():
        ana.page.route("**/stream/*", lambda route: None)
    expect(ana.status).to_have_text("Connecting")
    expect(ana.page.get_by_text("Out of touch with the table")).to_be_visible()


@pytest.mark.journey
def test_a_phone_that_lost_its_network_says_so_and_catches_up(table):
    ana = table.players[0]
    with ana.offline():
        expect(ana.status).to_have_text("Not live")
        play_on(table)
        expect(ana.rolls).to_have_count(0)
    has_caught_up(ana)


def test_a_phone_that_outlived_a_crash_of_the_server_catches_up(table, server):
    ana = table.players[0]
    with server.stopped(signal.SIGKILL):
        expect(ana.status).to_have_text("Not live")
    play_on(table)
    has_caught_up(ana)


def test_a_page_whose_first_connection_fails_catches_up(table):
    ana = table.players[0]
    ana.page.route("**/stream/*", lambda route: route.fulfill(status=502))
    ana.page.reload()
    expect(ana.status).to_have_text("Not live")
    play_on(table)
    ana.page.unroute("**/stream/*")
    has_caught_up(ana)


def test_a_page_that_the_back_button_returns_to_catches_up(table):
    ana = table.players[0]
    ana.follow("Edit")
    expect(ana.page.get_by_role("link", name="Done")).to_be_visible()
    play_on(table)
    ana.page.go_back()
    has_caught_up(ana)


def test_a_stream_that_has_gone_silent_shows_as_not_live_and_then_recovers(table, server):
    ana = table.players[0]
    ana.page.clock.install()
    ana.page.reload()
    ana.is_live()

    with server.frozen():
        ana.page.clock.run_for(30_000)
        expect(ana.status).to_have_text("Not live")

    play_on(table)
    has_caught_up(ana)


def test_a_gm_whose_stream_died_unnoticed_sees_their_own_tap_before_the_silence_shows(start_table):
    gm = start_table(QWIXALTED).gm
    gm.page.add_init_script("""EventSource = class extends EventSource {
        constructor(url) { super(url); self.last = this }
    }""")
    gm.page.clock.install(time=0)
    gm.page.clock.pause_at(1)
    gm.page.reload()
    gm.page.clock.run_for(100)
    gm.is_live()
    gm.page.evaluate("last.close()")

    gm.field("Complication").fill("Fog")
    gm.press("Add complication")
    gm.is_done_sending()
    gm.page.clock.run_for(2000)

    expect(gm.button("Clear Fog")).to_be_visible()


def test_a_phone_too_far_behind_gets_fresh_state(start_table):
    table = start_table(QWIXALTED)
    ana = table.join("Ana")
    ana.page.route("**/stream/*", lambda route: route.abort())
    ana.page.reload()
    table.gm.add_complication("Fog")
    table.gm.page.close()
    ana.roll_often("Lore", MAX_REPLAY)
    ana.page.unroute("**/stream/*")

    ana.has_odds("Survival", "4 dice")
    expect(ana.latest).to_contain_text("Lore")
    newest = 3 + MAX_REPLAY
    assert ana.log_numbers() == list(range(newest, newest - PAGE, -1))


def test_a_phone_that_is_ahead_of_a_restored_database_gets_fresh_state(table, server, tmp_path):
    ana = table.players[0]
    manage(server.data_dir, "backup", tmp_path / "backup").check_returncode()
    table.gm.add_complication("Fog")
    ana.roll("Melee")
    ana.page.reload()

    with server.stopped():
        manage(server.data_dir, "restore", tmp_path / "backup").check_returncode()

    ana.has_odds("Survival", "5 dice")
    assert ana.log_numbers() == [4, 3, 2, 1]
    ana.roll("Sail")
    expect(ana.page.locator("#announcer")).to_contain_text("rolled Sail")


def test_the_log_pages_back_with_no_gap_or_repeat_while_new_entries_arrive(start_table):
    table = start_table(QWIXALTED)
    ana, gm = table.join("Ana", viewport=DESKTOP), table.gm
    ana.roll_often("Lore", 2 * PAGE)
    gm.page.reload()
    expect(gm.entries).to_have_count(PAGE)

    ana.roll("Melee")
    gm.press("Older entries")
    ana.roll("Sail")
    expect(gm.entries).to_have_count(2 * PAGE + 2)
    gm.press("Older entries")

    expect(gm.entries).to_have_count(2 * PAGE + 4)
    assert gm.log_numbers() == list(range(2 * PAGE + 4, 0, -1))
    expect(gm.button("Older entries")).to_have_count(0)
