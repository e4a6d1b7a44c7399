"""A GM with a character, who plays on a real server without a browser."""

import re
import secrets
import socket
import time
from contextlib import contextmanager
from html import unescape

import httpx

FIRST_READY_MADE = {"qwixalted": "Oru of the Ford", "xceptional": "Mother Rivet"}


def eventually(check, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return result


class Visitor:
    """Cookies ignore ports, so any request can go `via` another server."""

    def __init__(self, server, game="qwixalted"):
        self.server = server
        self.client = httpx.Client(base_url=server.url, trust_env=False, timeout=20)
        self.client.get("/")
        self.client.headers["X-CSRFToken"] = self.client.cookies["csrftoken"]
        answers = {"table_name": "Tuesdays", "name": "Morgan", "game": game}
        self.table = self.client.post("/", data=answers).headers["Location"]
        picked = self.client.post(f"{self.table}characters/", data={"name": FIRST_READY_MADE[game]})
        self.sheet = picked.headers["Location"]
        page = self.client.get(self.sheet).text
        self.skill = re.search(r'value="([^"]*)" aria-label="Roll ', page)[1]
        self.stream = unescape(re.search(r'data-stream="(.+?)"', page)[1]) + "&after=0"

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.client.close()

    def address(self, path, via):
        return (via or self.server).url + path

    def screen(self, via=None):
        return self.client.get(self.address(self.table, via)).text

    def attendance(self, via=None):
        """A sheet, which lists who is here. The GM's screen always counts its own reader."""
        return self.client.get(self.address(self.sheet, via)).text

    def post(self, path, via=None, **data):
        return self.client.post(self.address(path, via), data=data, headers={"HX-Request": "true"})

    def roll(self, via=None, key=None):
        return self.post(f"{self.sheet}roll/", via, skill=self.skill, tap=key or new_key())

    def dice_in_log(self, via=None):
        log = self.client.get(self.address(f"{self.table}log/?before=999999", via))
        return re.findall(r"Die showing \d", log.raise_for_status().text)

    def may_listen(self, via=None):
        return self.client.head(self.address(self.stream, via)).status_code == 200

    @contextmanager
    def listening(self, via=None):
        with self.client.stream("GET", self.address(self.stream, via)) as response:
            stream = Stream(response.raise_for_status())
            stream.hear("event: beat")
            yield stream

    def stream_request(self):
        cookie = self.client.cookies["sixfold"]
        return head(f"GET {self.stream}", f"Cookie: sixfold={cookie}")


class Stream:
    def __init__(self, response):
        self.lines = response.iter_lines()

    def hear(self, words):
        """Heartbeats keep a stream from timing out, so only so many are waited through."""
        beats = 0
        for line in self.lines:
            if words in line:
                return
            beats += line == "event: beat"
            assert beats < 4, f"The stream never said {words!r}."
        raise AssertionError(f"The stream ended before {words!r}.")


def new_key():
    return secrets.token_hex(8)


def head(request, *headers):
    return "\r\n".join([f"{request} HTTP/1.1", "Host: 127.0.0.1", *headers, "", ""]).encode()


def connect(server, sending=b""):
    """A bare connection, with little room for what it does not read."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(20)
    connection.connect(("127.0.0.1", server.port))
    connection.sendall(sending)
    return connection
