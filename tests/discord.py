"""A stand-in for Discord on loopback, which holds senders to its documented limits."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import httpx

WEBHOOK = "https://discord.com/api/webhooks/123456789/the-Secret_token"


def refusal(code, message):
    return 400, {}, {"code": code, "message": message}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock = self.server
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        mock.paths.append(self.path)
        mock.answering.wait(20)
        status, headers, body = mock.answers.pop(0) if mock.answers else self.judge(message)
        if status == 200:
            mock.messages.append(message)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def judge(self, message):
        """The answer that Discord's documentation gives to this request."""
        mock, address = self.server, urlsplit(self.path)
        thread = parse_qs(address.query).get("thread_id", [None])[0]
        if not re.match(r"DiscordBot \(https?://\S+, \d[\w.]*\)", self.headers["User-Agent"]):
            return 403, {}, {"code": 40333, "message": "Cloudflare is blocking your request"}
        if mock.limited_for:
            seconds, mock.limited_for = mock.limited_for, 0
            unit = 1 if address.path.startswith("/api/v10/") else 1000
            return 429, {}, {"retry_after": seconds * unit, "global": False}
        if mock.threads and not thread:
            return refusal(220001, "Webhooks posted to forum channels must have a thread_id")
        if thread and thread not in mock.threads:
            return refusal(10003, "Unknown Channel")
        if not 0 < len(message["content"]) <= 2000:
            return refusal(50035, "Invalid Form Body")
        if any(word in message["content"] for word in mock.blocked):
            return refusal(200000, "Message was blocked by automatic moderation")
        return 200, {}, {}

    def log_message(self, *args):
        pass


class MockDiscord(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.messages, self.paths = [], []
        self.answers = []
        """The next answers, as (status, headers, body). After them each message is judged."""
        self.threads = []
        """With any, the channel is a forum."""
        self.blocked = []
        """The words that AutoMod stops."""
        self.limited_for = 0
        self.answering = threading.Event()
        self.answering.set()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def text(self):
        return "\n".join(message["content"] for message in self.messages)

    def transport(self):
        return Diverted(self.server_port)


class Diverted(httpx.AsyncHTTPTransport):
    """Sends every request to the mock, whatever its address, so that none can leave loopback."""

    def __init__(self, port):
        super().__init__()
        self.port = port

    async def handle_async_request(self, request):
        assert (request.url.scheme, request.url.host) == ("https", "discord.com")
        request.url = request.url.copy_with(scheme="http", host="127.0.0.1", port=self.port)
        return await super().handle_async_request(request)
