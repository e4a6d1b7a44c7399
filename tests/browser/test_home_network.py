"""Phones in the room: plain HTTP, no internet, and little to download."""

import pytest
from playwright.sync_api import expect

from sheets.screens.log import PAGE
from tests.browser.weight import cold_weight
from tests.server import LAN_NAME, Server

pytestmark = pytest.mark.clicked

COLD_SHEET_BYTES = 45_000


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lan") / "data", "--lan", LAN_NAME) as running:
        yield running


def test_a_phone_plays_over_plain_http_while_the_gm_browses_on_localhost(table, game, server):
    assert table.invite.startswith(f"http://{LAN_NAME}:{server.port}/")
    expect(table.gm.page.get_by_text("only on this computer")).to_have_count(0)
    ana = table.join("Ana")
    assert not ana.page.evaluate("isSecureContext")

    table.gm.add_complication("Fog")
    ana.has_odds(game.skill, game.odds_at_minus_one)
    ana.roll(game.skill)

    expect(table.gm.rolls).to_have_count(1)


def test_the_invite_can_be_copied_over_plain_http(room, start_table, server):
    room.url = f"http://{LAN_NAME}:{server.port}"
    table = start_table()

    table.gm.press("Copy")
    table.gm.field("Complication").press("ControlOrMeta+V")

    expect(table.gm.field("Complication")).to_have_value(table.invite)


def test_a_cold_sheet_with_a_full_log_transfers_at_most_45_kb(table, game, room):
    ana = table.join("Ana")
    for name in ("Ben", "Cy"):
        table.join(name).page.close()
    for name in ("Fog", "Heavy rain"):
        table.gm.add_complication(name)
    ana.roll_often(game.skill, PAGE)

    assert COLD_SHEET_BYTES / 2 < cold_weight(room, ana) <= COLD_SHEET_BYTES
