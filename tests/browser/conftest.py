"""A real server and a real browser. A script error, a CSP violation or a 500 fails any test."""

from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.people import GAMES, PATIENCE, ClickedTable, Room, Table
from tests.chromium import chromium
from tests.programs import HEADLESS_SHELL
from tests.server import LAN_NAME, Server

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data") as running:
        yield running


@pytest.fixture(scope="package")
def browser():
    """Playwright keeps an event loop running, and Django's ORM refuses to work beside one.

    So the browser lasts no longer than this package's tests.
    """
    # No other name resolves, so a page that needed the internet would fail.
    hosts = f"MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    args = [f"--host-resolver-rules={hosts}", "--no-proxy-server"]
    with sync_playwright() as playwright:
        program = HEADLESS_SHELL.find() or chromium(playwright)
        yield playwright.chromium.launch(executable_path=program, args=args)


@pytest.fixture
def room(browser, server):
    room = Room(browser, server.url)
    yield room
    room.close()
    assert room.faults == []


@pytest.fixture
def start_table(request, room):
    return partial(ClickedTable if request.node.get_closest_marker("clicked") else Table, room)


@pytest.fixture(params=GAMES, ids=str)
def game(request):
    return request.param


@pytest.fixture
def table(start_table, game):
    """A table of each game in turn, with only its GM."""
    return start_table(game)
