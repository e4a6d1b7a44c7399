"""A stand-in for Discord on loopback, which holds senders to its documented limits."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

WEBHOOK = "https://discord.com/api/webhooks/123456789/the-Secret_token"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock = self.server
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        mock.paths.append(self.path)
        mock.answering.wait(20)
        status, headers, body = mock.answers.pop(0) if mock.answers else (200, {}, {})
        if not 0 < len(message["content"]) <= 2000:
            status = 400
        if status == 200:
            mock.messages.append(message)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass


class MockDiscord(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.messages, self.paths = [], []
        self.answers = []
        """The next answers, as (status, headers, body). After them every message is taken."""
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
