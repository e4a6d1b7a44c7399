"""A game, its backups and a restore, on Windows: `python -m tests.windows.evening`."""

import ctypes
import os
import re
import shutil
import socket
import sqlite3
import struct
import subprocess
import sys
from contextlib import ExitStack, closing
from ctypes import wintypes
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from sheets import limits
from tests.photos import RED, colour_at, drawing
from tests.visitor import Visitor, connect, eventually, head

CONSOLE_EVENTS = {"Ctrl-C": 0, "Ctrl-Break": 1, "closing the console": 2}


def start(folder, *args, **options):
    inherited = {name: value for name, value in os.environ.items() if "SIXFOLD_" not in name}
    variables = inherited | {"SIXFOLD_DATA_DIR": str(folder), "PYTHONIOENCODING": "utf-8"}
    command = [sys.executable, "manage.py", *map(str, args)]
    streams = {"stdin": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, env=variables, encoding="utf-8", **streams, **options)


def manage(folder, *args, fails=False):
    process = start(folder, *args, stdout=subprocess.PIPE)
    try:
        output, _ = process.communicate(timeout=120)
    finally:
        process.kill()
    assert bool(process.returncode) == fails, output
    return output


class Server:
    def __init__(self, folder):
        self.folder, self.log = folder, folder.with_suffix(".log")

    def __enter__(self):
        with self.log.open("w") as log:
            self.process = start(self.folder, "serve", "--port", 0, stdout=log)
        eventually(lambda: "Ctrl-C stops" in self.output or self.process.poll() is not None, 120)
        assert self.process.poll() is None, self.output
        self.url, port = re.search(r"http://127\.0\.0\.1:(\d+)", self.output).group(0, 1)
        self.port = int(port)
        assert self.health().status_code == 200
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        assert "Traceback" not in self.output, self.output

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    def health(self):
        return httpx.get(f"{self.url}/healthz", timeout=30, trust_env=False)

    def stop(self, event):
        """Deliver a console's event as Windows does: as a new thread that runs `CtrlRoutine`."""
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.OpenProcess.restype = wintypes.HANDLE
        process = wintypes.HANDLE(kernel.OpenProcess(0x1FFFFF, False, self.process.pid))
        routine, number = ctypes.WinDLL("kernelbase").CtrlRoutine, ctypes.c_void_p(event)
        assert kernel.CreateRemoteThread(process, None, None, routine, number, 0, None)
        self.process.wait(30)


def play(server, game):
    gm = Visitor(server, game)
    with gm.listening() as stream:
        gm.roll().raise_for_status()
        stream.hear("Die showing")
        gm.post(f"{gm.table}complications/", name="Brouillard épais 霧").raise_for_status()
        stream.hear("Brouillard épais 霧")
    gm.client.post(f"{gm.sheet}picture/", files={"portrait": drawing()})
    check_page(server, gm)
    return gm


def check_page(server, gm):
    """The sheet's styles, scripts and portrait all load."""
    page = gm.client.get(gm.address(gm.sheet, server)).raise_for_status().text
    paths = re.findall(r'(?:src|href)="(/static/[^"#]+)', page)
    assert paths
    for path in paths:
        answer = gm.client.get(server.url + path).raise_for_status()
        assert not path.endswith(".js") or "javascript" in answer.headers["Content-Type"]
    portrait = re.search(r"/t/\w+/pictures/[\w-]+\.webp", page)[0]
    assert colour_at(gm.client.get(server.url + portrait).content, 0.5, 0.5) == RED


def reset_connections(server):
    for _ in range(300):
        with connect(server) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("HH", 1, 0))
    assert server.health().status_code == 200


def fill_up(server, gm):
    with gm.listening() as stream, ExitStack() as crowd:
        for _ in range(limits.WINDOWS_CONNECTIONS):
            guest = crowd.enter_context(connect(server, head("GET /healthz")))
            assert guest.recv(12) in (b"HTTP/1.1 200", b"HTTP/1.1 503")
        assert "This server is full" in server.health().text
        for _ in range(200):
            crowd.enter_context(connect(server))
        stream.hear("event: beat")
    eventually(lambda: is_healthy(server))


def is_healthy(server):
    try:
        return server.health().is_success
    except httpx.TransportError:
        return False


def rolls_in(database):
    """In that file alone, without its journal."""
    copy = shutil.copy(database, database.parent.with_name("alone.sqlite3"))
    with closing(sqlite3.connect(copy)) as alone:
        return alone.execute("SELECT count(*) FROM sheets_event WHERE kind = 'roll'").fetchone()[0]


def evening(folder):
    data, file = folder / "Zoë’s tables", folder / "tuesday.backup"
    database = data / "sixfold.sqlite3"
    with Server(data) as server:
        gms = [play(server, game) for game in ("qwixalted", "xceptional")]
        print("Played both games, with a stream and a portrait.")
        reset_connections(server)
        print("Still listening after 300 connections were reset.")
        fill_up(server, gms[0])
        print("Refused connections past the limit, and recovered.")
        dice = [gm.dice_in_log() for gm in gms]
        for _ in range(2):
            manage(data, "backup", file)
        assert "Stop every server" in manage(data, "restore", file, fails=True)
        print("Backed up during play, and refused to restore.")

    for rolls, (name, event) in enumerate(CONSOLE_EVENTS.items(), start=3):
        with Server(data) as server:
            gms[0].roll(server).raise_for_status()
            server.stop(event)
        assert rolls_in(database) == rolls, server.output
        assert rolls_in(max(data.glob("backups/auto-*"))) == rolls, server.output
        print(f"After {name}, the database is whole and backed up.")

    for spoilt in (b"", database.read_bytes()[:65536].ljust(500_000, b"?")):
        database.write_bytes(spoilt)
        refusal = manage(data, "serve", "--port", 0, fails=True)
        latest = re.search(r"'restore' '(.+)'", refusal)[1].replace("’’", "’")
        manage(data, "restore", latest)
        assert rolls_in(database) == rolls
    print("Refused an emptied and a damaged database, and restored the latest backup over each.")

    assert "is damaged" in manage(data, "restore", max(data.glob("backups/unread*")), fails=True)
    manage(data, "restore", file)
    manage(folder / "new", "restore", file)
    with Server(folder / "new") as server:
        assert [gm.dice_in_log(server) for gm in gms] == dice
        check_page(server, gms[0])
        gms[1].roll(server).raise_for_status()
    print("Restored into a new folder, and played on.")


if __name__ == "__main__":
    print(f"Python {sys.version.split()[0]} on {sys.platform}")
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        evening(Path(temporary))
