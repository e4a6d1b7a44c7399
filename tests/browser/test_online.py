"""The GM on localhost, and everyone else through a stand-in tunnel that holds streams back."""

import pytest
from playwright.sync_api import expect

from tests.cloudflared import StandIn
from tests.server import Server

pytestmark = pytest.mark.clicked

AFAR = {"ignore_https_errors": True}
WATCH_TEXT = """element => {
    window.changes = [];
    const note = () => changes.push(element.textContent);
    const anything = {subtree: true, childList: true, characterData: true};
    new MutationObserver(note).observe(element, anything);
}"""


@pytest.fixture(scope="module")
def tunnel(tmp_path_factory):
    return StandIn(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="module")
def server(tmp_path_factory, tunnel):
    folder = tmp_path_factory.mktemp("online") / "data"
    with Server(folder, "--online", **tunnel.variables) as running:
        yield running


def is_poll(request):
    return "poll" in request.headers


def requests_of(person):
    made = []
    person.page.on("request", lambda request: "/stream/" in request.url and made.append(request))
    return made


def test_a_game_is_played_through_the_tunnel_by_polls(start_table, tunnel):
    table = start_table()
    assert table.invite.startswith(tunnel.url)
    ana, screen = table.join("Ana", **AFAR), table.watch(**AFAR)
    assert screen.page.url.startswith(tunnel.url)

    made = requests_of(ana)
    ana.page.reload()
    ana.is_live()
    assert is_poll(made[0])
    table.gm.add_complication("Fog")
    ana.has_odds(table.game.skill, table.game.odds_at_minus_one)
    ana.roll(table.game.skill)
    expect(table.gm.rolls).to_have_count(1)
    expect(screen.page.locator(".verdict").first).to_contain_text(table.game.skill)
    expect(ana.rolls).to_have_count(1)

    expect(table.gm.party.locator(".presence.here")).to_have_count(2)
    ana.status.evaluate(WATCH_TEXT)
    table.gm.party.evaluate(WATCH_TEXT)
    made.clear()
    ana.page.wait_for_timeout(6000)
    assert 1 <= len(made) <= 4
    assert ana.page.evaluate("changes") == table.gm.page.evaluate("changes") == []

    with ana.offline():
        expect(ana.status).to_have_text("Not live")
        table.gm.press("Clear Fog")
    ana.has_odds(table.game.skill, table.game.odds)

    table.gm.follow("Settings")
    table.gm.press_and_confirm("Remove Ana")
    expect(ana.toast).to_contain_text("The GM has removed you")


def test_a_page_whose_stream_was_only_slow_goes_back_to_it(start_table):
    gm = start_table().gm
    gm.page.route("**/stream/*", lambda route: None, times=1)
    made = requests_of(gm)
    with gm.page.expect_request(is_poll):
        gm.page.reload()
    gm.is_live()
    for _ in range(50):
        if sum(not is_poll(request) for request in made) == 3:  # The slow one, a trial, and this.
            break
        gm.page.wait_for_timeout(100)

    made.clear()
    gm.add_complication("Fog")
    gm.page.reload()
    gm.is_live()
    assert [is_poll(request) for request in made] == [False]
