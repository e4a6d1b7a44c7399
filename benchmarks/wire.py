"""Clients that cost the machine as little as they can, since they share it with the server."""

import asyncio
import gzip
import json
import re
import secrets
import zlib
from urllib.parse import urlencode

import httptools

PATIENCE = 30


class Browser:
    """One person's cookies, and one connection that stays open."""

    def __init__(self, stack):
        self.stack, self.cookies, self.link = stack, {}, None

    def head(self, method, path, **headers):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = {"Host": f"127.0.0.1:{self.stack.port}", "Cookie": cookies, **headers}
        lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
        return f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode()

    async def get(self, path):
        return await self.send(self.head("GET", path, Accept_Encoding="gzip"))

    async def post(self, path, htmx=True, **fields):
        body = urlencode({"tap": secrets.token_hex(12), **fields}, doseq=True).encode()
        head = self.head(
            "POST",
            path,
            Origin=self.stack.url,
            X_CSRFToken=self.cookies["csrftoken"],
            Accept_Encoding="gzip",
            Content_Type="application/x-www-form-urlencoded",
            Content_Length=len(body),
            **({"HX_Request": "true"} if htmx else {}),
        )
        return await self.send(head + body)

    async def tap(self, path, **fields):
        """A post as a page's outbox sends it."""
        sent = {"key": secrets.token_hex(12), "url": path, "body": urlencode(fields, doseq=True)}
        table = re.match(r"/t/\w+/", path)[0]
        (answer,) = json.loads((await self.post(f"{table}taps/", taps=json.dumps([sent]))).text)
        assert answer["status"] < 400, answer

    async def send(self, request):
        if self.link is None or self.link[0].at_eof():
            self.link = await asyncio.open_connection("127.0.0.1", self.stack.port)
        reader, writer = self.link
        writer.write(request)
        async with asyncio.timeout(PATIENCE):
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            length = re.search(r"(?i)content-length: (\d+)", head)
            answer = Answer(head, await reader.readexactly(int(length[1])) if length else b"")
        assert answer.status < 400, f"{request[:80]}: {answer.status} {answer.text[:300]}"
        self.cookies |= dict(re.findall(r"(?i)set-cookie: *(\w+)=([^;]*)", head))
        return answer

    async def listen(self, path):
        if self.stack.websockets:
            upgrade = {"Connection": "Upgrade", "Upgrade": "websocket"}
            key = {"Sec_WebSocket_Key": "c2l4Zm9sZCBiZW5jaGVzIQ==", "Sec_WebSocket_Version": 13}
            head = self.head("GET", path, **upgrade, **key)
        else:
            head = self.head("GET", path, Accept="text/event-stream", Accept_Encoding="gzip")
        loop = asyncio.get_running_loop()
        transport, stream = await loop.create_connection(Stream, "127.0.0.1", self.stack.port)
        stream.body = None if self.stack.websockets else Body()
        live = stream.next(b"event: beat")
        transport.write(head)
        await asyncio.wait_for(live, PATIENCE)
        return stream

    def close(self):
        if self.link:
            self.link[1].close()
            self.link = None


class Answer:
    def __init__(self, head, body):
        self.head, self.body, self.status = head, body, int(head[9:12])

    @property
    def text(self):
        return (gzip.decompress(self.body) if self.body[:2] == b"\x1f\x8b" else self.body).decode()

    @property
    def location(self):
        return re.search(r"(?i)location: (\S+)", self.head)[1]


class Body:
    """The text of an event stream, out of its chunks and its compression."""

    def __init__(self):
        self.parser, self.inflater = httptools.HttpResponseParser(self), zlib.decompressobj(31)

    def on_body(self, piece):
        self.text += self.inflater.decompress(piece)

    def read(self, data):
        self.text = b""
        self.parser.feed_data(data)
        return self.text


class Stream(asyncio.Protocol):
    """Both kinds of stream carry the same text, so it is enough to watch the bytes."""

    waiting, received = None, 0

    def connection_made(self, transport):
        self.transport = transport

    def next(self, *marks):
        """A future for the moment by which these bytes have come, in this order."""
        self.marks, self.seen = list(marks), b""
        self.waiting = asyncio.get_running_loop().create_future()
        return self.waiting

    def data_received(self, data):
        self.received += len(data)
        data = self.body.read(data) if self.body else data
        if self.waiting and not self.waiting.done():
            self.seen += data
            while self.marks and self.marks[0] in self.seen:
                self.seen = self.seen.partition(self.marks.pop(0))[2]
            if not self.marks:
                self.waiting.set_result(None)
