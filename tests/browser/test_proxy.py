"""Play over HTTPS, through nginx set up as the docs say."""

from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from tests.nginx import Nginx
from tests.server import Server

pytestmark = pytest.mark.clicked

SELF_SIGNED = {"ignore_https_errors": True}


@pytest.fixture(scope="module")
def nginx(tmp_path_factory):
    return Nginx(tmp_path_factory.mktemp("nginx"))


@pytest.fixture(scope="module")
def server(tmp_path_factory, nginx):
    variables = {"SIXFOLD_PUBLIC_URL": nginx.url, "SIXFOLD_TRUSTED_PROXIES": "127.0.0.1"}
    folder = tmp_path_factory.mktemp("proxied") / "data"
    with Server(folder, **variables) as running, nginx.in_front_of(running):
        yield running


@pytest.fixture
def table(room, start_table, nginx):
    room.url = nginx.url
    return start_table(**SELF_SIGNED)


def test_live_updates_pass_through_the_proxy_also_after_the_server_restarts(table, server):
    ana = table.join("Ana", **SELF_SIGNED)
    table.gm.add_complication("Fog")
    ana.has_odds(table.game.skill, table.game.odds_at_minus_one)

    with server.stopped():
        expect(ana.status).to_have_text("Not live")
    ana.is_live()
    ana.roll(table.game.skill)

    expect(table.gm.rolls).to_have_count(1)
    assert {cookie["secure"] for cookie in ana.page.context.cookies()} == {True}


def test_no_log_holds_an_invite_even_when_the_server_is_down(table, server, nginx):
    invite = urlsplit(table.invite).path
    ana = table.join("Ana", **SELF_SIGNED)
    plain = httpx.get(f"http://127.0.0.1:{nginx.plain_port}{invite}", trust_env=False)
    assert plain.headers["Location"].startswith("https://")
    said = server.output

    with server.stopped():
        assert ana.page.goto(table.invite).status == 502

    assert "GET 502" in nginx.logs
    assert invite.split("/")[-2] not in nginx.logs + said
