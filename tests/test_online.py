"""`serve --online` and `--public-url`, with a stand-in for cloudflared."""

import os
import re
import signal
from contextlib import contextmanager

import httpx
import pytest

from tests.cloudflared import NAME, OFFLINE, UNREACHABLE, StandIn
from tests.programs import free_port
from tests.server import Server, manage
from tests.tuned import Tuned
from tests.visitor import Visitor, eventually

pytestmark = pytest.mark.slow

ANSWERS = {"table_name": "Tuesdays", "name": "Morgan", "game": "qwixalted"}
STARTS = ("/", "/demo/qwixalted/", "/make/qwixalted/")
OFFERS = "Start a table|Try Qwixalted|Make a Qwixalted"
TOKEN = "t" * 32
BROWSER = {"Cookie": f"csrftoken={TOKEN}; sixfold={'b' * 43}", "X-CSRFToken": TOKEN}
FUNNEL = "https://laptop.example.ts.net"
JOINS = [2, 3600, "attempts"]
IMPATIENT = {"site.cloudflared.NOTICE_SECONDS": 1, "site.cloudflared.START_SECONDS": 3}


@pytest.fixture(scope="module")
def tunnel(tmp_path_factory):
    return StandIn(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="module")
def server(tmp_path_factory, tunnel):
    data, tuning = tmp_path_factory.mktemp("online") / "data", {"limits.JOINS_PER_ADDRESS": JOINS}
    with Tuned(data, tuning, "--online", **tunnel.variables) as running:
        yield running


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """One folder for the servers that start in turn, since preparing one takes seconds."""
    return tmp_path_factory.mktemp("in-turn") / "data"


@contextmanager
def from_afar(tunnel, address="127.0.0.2"):
    transport = httpx.HTTPTransport(verify=False, local_address=address)
    headers = {"Host": f"{NAME}:{tunnel.port}", "Origin": tunnel.url, **BROWSER}
    url = f"https://127.0.0.1:{tunnel.port}"
    with httpx.Client(base_url=url, headers=headers, transport=transport, trust_env=False) as them:
        yield them


def invite_of(gm):
    return re.search(r'value="([^"]+/join/[^"]+)"', gm.screen())[1]


def test_the_public_address_is_printed_and_used_in_invites(server, tunnel):
    assert f"Its public address is {tunnel.url}/" in server.output
    assert "█" in server.output
    with Visitor(server) as gm:
        assert invite_of(gm).startswith(f"{tunnel.url}/join/")


def test_cookies_are_secure_through_the_tunnel_and_plain_at_home(server, tunnel):
    with from_afar(tunnel) as visitor:
        away = visitor.get("/", headers={"Cookie": ""}).headers.get_list("Set-Cookie")
    home = httpx.get(server.url, trust_env=False).headers.get_list("Set-Cookie")
    assert ["Secure" in cookie for cookie in away] == [True, True]
    assert ["Secure" in cookie for cookie in home] == [False, False]


@pytest.mark.parametrize("path", STARTS)
def test_only_the_host_starts_anything_whatever_a_visitor_claims(server, tunnel, path):
    local = {"Host": f"127.0.0.1:{server.port}", "X-Forwarded-For": "127.0.0.1"}
    with from_afar(tunnel) as visitor:
        for claims in ({}, local):
            refusal = visitor.post(path, data=ANSWERS, headers=claims)
            assert refusal.status_code == 403
            assert "Only the computer that runs this server" in refusal.text
        assert not re.search(OFFERS, visitor.get("/").text)
    assert len(set(re.findall(OFFERS, httpx.get(server.url, trust_env=False).text))) == 3
    assert httpx.post(server.url + path, data=ANSWERS, headers=BROWSER, trust_env=False).is_redirect


def test_limits_count_each_visitor_and_not_what_they_claim(server, tunnel):
    with Visitor(server) as gm:
        invite = invite_of(gm).removeprefix(tunnel.url)
    with from_afar(tunnel, "127.0.0.3") as eager, from_afar(tunnel, "127.0.0.4") as other:
        claims = [{"X-Forwarded-For": f"192.0.2.{n}"} for n in range(3)]
        statuses = [eager.post(invite, data={"name": ""}, headers=c).status_code for c in claims]
        assert statuses == [422, 422, 429]
        assert other.post(invite, data={"name": "Ana"}).is_redirect


def test_an_outage_and_its_end_are_each_said_once(server, tunnel):
    os.kill(tunnel.pid, signal.SIGUSR1)
    eventually(lambda: "cloudflared has connected again" in server.output)
    assert server.output.count("cloudflared has lost its connection") == 1


def test_an_unknown_host_is_told_the_setting(server):
    answer = httpx.get(server.url, headers={"Host": "other.example.org"}, trust_env=False)
    assert answer.status_code == 400
    assert "--public-url" in answer.text
    assert "SIXFOLD_PUBLIC_URL" in answer.text


def test_a_passphrase_lets_a_visitor_start_a_table(data, tmp_path):
    tunnel = StandIn(tmp_path)
    variables = tunnel.variables | {"SIXFOLD_PASSPHRASE": "sesame"}
    with Server(data, "--online", **variables), from_afar(tunnel) as visitor:
        assert visitor.post("/", data=ANSWERS | {"passphrase": "barley"}).status_code == 422
        assert visitor.post("/", data=ANSWERS | {"passphrase": "sesame"}).is_redirect


def test_another_tunnel_has_a_port_of_its_own_where_nobody_is_the_host(data):
    port = free_port()
    with Server(data, "--public-url", f"{FUNNEL}/", "--tunnel-port", str(port)) as server:
        assert f"Point the tunnel at port {port}" in server.output

        def start(url, **headers):
            return httpx.post(url, data=ANSWERS, headers=BROWSER | headers, trust_env=False)

        refusals = [
            start(f"http://127.0.0.1:{port}/", Origin=FUNNEL),
            # A tunnel that leads to the host's port by mistake.
            start(server.url, Origin=FUNNEL, Host=FUNNEL.removeprefix("https://")),
            start(server.url, Origin=FUNNEL, Host=FUNNEL.removeprefix("https://") + ":443"),
            start(server.url, Origin=FUNNEL, **{"X-Forwarded-For": "192.0.2.1"}),
        ]
        assert all("Only the computer that runs" in refusal.text for refusal in refusals)
        with Visitor(server) as gm:
            assert invite_of(gm).startswith(f"{FUNNEL}/join/")


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["--online"], "brew install cloudflared"),
        (["--online", "--lan"], "leave out --lan"),
        (["--public-url", "laptop.example.ts.net"], "--public-url must be an address"),
    ],
)
def test_what_cannot_work_says_why(data, tmp_path, args, words):
    finished = manage(data, "serve", "--port", 0, *args, PATH=str(tmp_path))
    assert finished.returncode == 1
    assert words in finished.stderr
    assert "Traceback" not in finished.stderr


@pytest.mark.parametrize(
    ("mood", "words"),
    [
        ("offline", ["stopped before it had connected", OFFLINE]),
        ("mute", ["It is slow", "gave no address in 3 seconds"]),
        ("firewalled", ["could not connect", UNREACHABLE]),
    ],
)
def test_a_tunnel_that_does_not_come_up_is_explained_and_ended(data, tmp_path, mood, words):
    tunnel = StandIn(tmp_path, mood)
    server = Tuned(data, IMPATIENT, "--online", **tunnel.variables)
    with pytest.raises(AssertionError, match="CommandError: cloudflared"):
        server.start()
    assert server.stop() == 1
    assert all(said in server.output for said in words)
    assert "Its public address" not in server.output
    assert not tunnel.is_running()


def test_a_slow_tunnel_is_waited_for_and_its_death_is_said_plainly(data, tmp_path):
    tunnel, tuning = StandIn(tmp_path, "slow"), {"site.cloudflared.NOTICE_SECONDS": 1}
    with Tuned(data, tuning, "--online", **tunnel.variables) as server, Visitor(server) as gm:
        assert "It is slow" in server.output
        os.kill(tunnel.pid, signal.SIGKILL)
        eventually(lambda: "cloudflared has stopped, so players cannot reach" in server.output)
        assert gm.roll().is_success
        assert "works only on this computer" in gm.screen()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=repr)
def test_the_tunnel_ends_however_sixfold_does(data, tmp_path, how):
    tunnel = StandIn(tmp_path)
    with Server(data, "--online", **tunnel.variables) as server:
        assert tunnel.is_running()
        os.killpg(server.process.pid, how)  # As a terminal does.
        server.process.wait(20)
    eventually(lambda: not tunnel.is_running(), seconds=5)
    assert "cloudflared has stopped" not in server.output
    assert "Traceback" not in server.output
