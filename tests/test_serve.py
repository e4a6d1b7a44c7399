"""The server as a process: starting, stopping, and saying what is wrong."""

import re
import socket
import stat
from contextlib import ExitStack, closing, contextmanager
from html import unescape
from io import StringIO

import httpx
import pytest
import segno
from ifaddr import IP, Adapter

from sheets.site.network import lan_addresses
from tests.server import LAN_NAME, Server, manage
from tests.visitor import Visitor, eventually

pytestmark = [pytest.mark.slow, pytest.mark.database]


@pytest.fixture
def data_dir(tmp_path):
    return tmp_path / "data"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("serve") / "data") as running:
        yield running


class Gm:
    """Someone who has started a table, with no browser."""

    def __init__(self, server):
        self.client = httpx.Client(base_url=server.url, trust_env=False, timeout=15)
        self.client.get("/")
        self.client.headers["X-CSRFToken"] = self.client.cookies["csrftoken"]
        answers = {"table_name": "Tuesdays", "name": "Morgan", "game": "qwixalted"}
        self.table = self.client.post("/", data=answers).headers["Location"]

    @property
    def screen(self):
        return self.client.get(self.table).text

    @contextmanager
    def listening(self):
        address = unescape(re.search(r'data-stream="(.+?)"', self.screen)[1])
        with self.client.stream("GET", f"{address}&after=0") as stream:
            lines = stream.iter_lines()
            hear(lines, "event: beat")
            yield lines

    def close(self):
        self.client.close()


def hear(lines, words):
    """Heartbeats keep a stream from timing out, so only so many are waited through."""
    beats = 0
    for line in lines:
        if words in line:
            return
        beats += line == "event: beat"
        assert beats < 4, f"The stream never said {words!r}."
    pytest.fail(f"The stream ended before {words!r}.")


def the_one_line(finished):
    assert finished.returncode == 1
    (line,) = (finished.stdout + finished.stderr).splitlines()
    return line


def test_ctrl_c_ends_open_streams_and_exits_without_complaint(data_dir):
    with Server(data_dir) as server, closing(Gm(server)) as gm, ExitStack() as stack:
        streams = [stack.enter_context(gm.listening()) for _ in range(3)]
        greeting = server.output

        assert server.stop() == 0

        assert server.output == greeting
        for lines in streams:
            list(lines)  # A stream that was cut short would raise.


def test_nobody_is_shown_as_here_after_a_restart_until_they_come_back(data_dir):
    with Server(data_dir) as server, Visitor(server) as gm:
        with gm.listening():
            eventually(lambda: "· here" in gm.attendance())
            server.stop()
        server.start()
        assert "· away" in gm.attendance()


def test_a_busy_port_gets_one_clear_line(data_dir):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = the_one_line(manage(data_dir, "serve", "--port", port))
    assert f"Cannot listen on port {port}" in line


def test_a_data_folder_that_cannot_be_written_gets_one_clear_line(tmp_path):
    # Permissions would not stop root, but a file in the way stops anyone.
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "data"
    line = the_one_line(manage(folder, "serve", "--port", 0))
    assert f"Cannot write to the data folder {folder}" in line
    assert "SIXFOLD_DATA_DIR" in line


@pytest.mark.parametrize("address", ["http://table.test", "table.test:8000"])
def test_a_lan_address_that_is_no_host_name_gets_one_clear_line(data_dir, address):
    assert "--lan takes" in the_one_line(manage(data_dir, "serve", "--port", 0, "--lan", address))


def test_the_secret_key_is_private_and_outlasts_a_restart(server):
    key_file = server.data_dir / "secret_key"
    key = key_file.read_text()
    assert len(key) >= 50
    assert stat.S_IMODE(key_file.stat().st_mode) == 0o600
    assert stat.S_IMODE(server.data_dir.stat().st_mode) == 0o700

    with server.stopped():
        pass

    assert key_file.read_text() == key


def test_without_lan_the_invite_says_that_it_works_only_on_this_computer(server):
    with closing(Gm(server)) as gm:
        assert f'value="{server.url}/join/' in gm.screen
        assert "works only on this computer" in gm.screen
        assert gm.client.get("/", headers={"Host": LAN_NAME}).status_code == 400


def test_debug_is_off(server):
    page = httpx.get(f"{server.url}/nowhere/", trust_env=False)
    assert "There is nothing here" in page.text


def test_lan_prints_an_address_and_its_qr_code_and_invites_use_it(data_dir):
    with Server(data_dir, "--lan", LAN_NAME) as server, closing(Gm(server)) as gm:
        origin, code = f"http://{LAN_NAME}:{server.port}", StringIO()
        segno.make(origin, micro=False).terminal(code, compact=True)
        assert f"{origin}/" in server.output
        assert code.getvalue() in server.output

        invite = re.search(r'id="invite" value="(.+?)"', gm.screen)[1]
        assert invite.startswith(f"{origin}/join/")
        assert (
            re.search(r' d="M[^"]{200,}"', segno.make(invite).svg_inline(border=3))[0] in gm.screen
        )


def test_the_likeliest_address_for_phones_comes_first():
    def adapter(name, *addresses):
        return Adapter(name, name, [IP(address, 24, name) for address in addresses])

    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("VirtualBox Host-Only Network", "192.168.56.1"),
        adapter("eth0", "169.254.3.4", "10.0.0.7"),
        adapter("wlan0", ("fe80::1", 0, 3), "192.168.1.20"),
    ]
    assert lan_addresses(adapters) == ["192.168.1.20", "10.0.0.7", "192.168.56.1", "172.17.0.1"]
    assert lan_addresses(adapters[:1]) == []


class DevelopmentServer(Server):
    def command(self):
        return ["runserver", "--noreload", f"127.0.0.1:{self.port}"]


def test_migrate_and_runserver_give_live_updates_and_static_files(data_dir):
    assert manage(data_dir, "migrate").returncode == 0
    with DevelopmentServer(data_dir) as server, closing(Gm(server)) as gm, gm.listening() as lines:
        gm.client.post(f"{gm.table}complications/", data={"name": "Rising tide"})
        hear(lines, "Rising tide")
        assert gm.client.get("/static/django_htmx/htmx-4.min.js").status_code == 200


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("bridge100", "192.168.64.1"),
        ("utun4", "192.168.0.9"),
        ("TAP-Windows Adapter V9", "192.168.0.9"),
        ("tap0", "192.168.0.9"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.0.9"),
        ("ZeroTier Virtual Port", "192.168.0.9"),
        ("An unheard-of hypervisor", "192.168.99.1"),
    ],
)
def test_the_wifi_comes_before_a_virtual_machine_or_a_vpn(name, address):
    wifi = Adapter("en0", "en0", [IP("10.0.0.7", 24, "en0")])
    other = Adapter(name, name, [IP(address, 24, "Ethernet 2")])
    assert lan_addresses([other, wifi]) == ["10.0.0.7", address]


def test_sqlite_is_asked_to_flush_the_drive_itself_as_macos_needs(tmp_path):
    ask = "from django.db import connection as c\n"
    ask += "print(c.cursor().execute('PRAGMA fullfsync').fetchone())"
    assert "(1,)" in manage(tmp_path, "shell", "-c", ask, SIXFOLD_DATABASE_URL="").stdout
