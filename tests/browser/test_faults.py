"""A database that cannot be written: a clear failure, no half change, and no restart."""

import sys

import pytest
from playwright.sync_api import expect

from tests.faults import contents, locked, out_of_room
from tests.server import SQLITE, Server

ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="It needs prlimit.")


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data", **SQLITE) as running:
        yield running


@pytest.mark.parametrize("fault", [locked, pytest.param(out_of_room, marks=ON_LINUX)])
def test_a_roll_that_cannot_be_saved_says_so_spends_nothing_and_works_later(
    start_table, server, fault
):
    table = start_table()
    ana = table.join("Ana")
    ana.chip(table.game.chip).click()
    ana.has_odds(table.game.skill, "6 dice")
    before = contents(server)

    with fault(server):
        ana.roll_button(table.game.skill).click()
        expect(ana.outbox).to_contain_text("database is locked, out of disk space")
        assert contents(server) == before
        table.gm.page.reload()
        table.gm.is_live()

    expect(table.gm.rolls).to_have_count(1)
    expect(table.gm.rolls).to_contain_text(table.game.chip)
    ana.has_odds(table.game.skill, table.game.odds)
