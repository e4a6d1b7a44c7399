"""The ASGI app: ordinary sync Django in a few threads, and streams that hold none.

Django's own ASGI handler starts a thread, and so a database connection, for every request, and
keeps it for as long as a stream is open. Here a thread is taken only once the whole request has
arrived, and is given back before anything is sent.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from typing import Any

from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase

from sheets import limits
from sheets.live.hub import Hub
from sheets.live.threads import ThreadPool
from sheets.live.updates import Subscriber
from sheets.views.stream import Subscription

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

VIEW_THREADS = 4
TAP_BYTES = 16_384
"""A body this small gets through however many uploads are arriving."""
TOO_LARGE = "That is too large. A file can be at most 1 MB."


class Gateway:
    def __init__(self) -> None:
        self.hub = Hub()
        self.django = BaseHandler()
        self.django.load_middleware()
        self.views = ThreadPool("view", VIEW_THREADS)
        self.downloads = ThreadPool("download")
        self.arriving = 0
        """The bytes held for bodies that are not yet whole."""

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        # A stream lasts for hours, so it starts only once the request and its answer are let go.
        if granted := await self.answer(scope, receive, send):
            await self.stream(*granted, receive, send)

    async def answer(
        self, scope: Message, receive: Receive, send: Send
    ) -> tuple[int, Subscriber] | None:
        """Send the whole answer, or only the head of a stream and return what it is to follow."""
        body = await self.read_body(scope, receive)
        if body is None:
            return None
        response = (
            await self.views.run(self.respond, scope, body) if isinstance(body, bytes) else body
        )
        if isinstance(response, Subscription) and self.is_crowded(response):
            response = _refusal(429, "You have too many pages open at this table. Close some.")
        await send(_head(response))
        if isinstance(response, Subscription):
            if scope["method"] != "HEAD":
                return response.table_id, Subscriber(
                    response.screen, response.credential, response.after
                )
        elif isinstance(response, StreamingHttpResponse):
            await self.download(response, receive, send)
        await send(_body(response.content if isinstance(response, HttpResponse) else b"", False))
        return None

    async def read_body(self, scope: Message, receive: Receive) -> bytes | HttpResponse | None:
        """The whole body, or the refusal to send, or None if the client has left."""
        if int(dict(scope["headers"]).get(b"content-length", 0)) > limits.BODY_BYTES:
            return _refusal(413, TOO_LARGE)
        body = bytearray()
        try:
            async with asyncio.timeout(limits.BODY_SECONDS):
                while (message := await receive())["type"] == "http.request":
                    body += (piece := message.get("body", b""))
                    self.arriving += len(piece)
                    if len(body) > limits.BODY_BYTES:
                        return _refusal(413, TOO_LARGE)
                    if not message.get("more_body"):
                        return bytes(body)
                    if len(body) > TAP_BYTES and self.arriving > limits.ARRIVING_BYTES:
                        return _refusal(429, "Too many uploads are arriving. Try again shortly.")
        except TimeoutError:
            return _refusal(408, "That request took too long to arrive.", Connection="close")
        finally:
            self.arriving -= len(body)
        return None

    def respond(self, scope: Message, body: bytes) -> HttpResponseBase:
        signals.request_started.send(sender=Gateway, scope=scope)
        try:
            request = ASGIRequest(scope, BytesIO(body))
        except ValueError:
            return _refusal(400, "That request has a malformed address or content type.")
        response = self.django.get_response(request)
        if not response.streaming or isinstance(response, Subscription):
            response.close()
        return response

    def is_crowded(self, granted: Subscription) -> bool:
        seat_id = granted.screen.viewer.seat_id or 0
        return self.hub.streams_of(granted.table_id, seat_id) >= granted.room

    async def stream(
        self, table_id: int, subscriber: Subscriber, receive: Receive, send: Send
    ) -> None:
        with self.hub.listening(table_id, subscriber) as listener, _departure(receive) as gone:
            gone.add_done_callback(lambda _: listener.close())
            while await listener.has_more():
                await send(_body(listener.take()))
        await send(_body(b"", more=False))

    async def download(self, response: StreamingHttpResponse, receive: Receive, send: Send) -> None:
        """A thread makes one chunk at a time, so a reader who stalls holds none."""
        next_chunk = partial(next, iter(response), None)
        try:
            with _departure(receive) as gone:
                while (
                    not gone.done() and (chunk := await self.downloads.run(next_chunk)) is not None
                ):
                    await send(_body(chunk))
        finally:
            await self.downloads.run(response.close)


@contextmanager
def _departure(receive: Receive) -> Iterator[asyncio.Future[Message]]:
    """Once the body has been read, the next message can only say that the client has left."""
    gone = asyncio.ensure_future(receive())
    try:
        yield gone
    finally:
        gone.cancel()


def _refusal(status: int, message: str, **headers: str) -> HttpResponse:
    return HttpResponse(message, "text/plain; charset=utf-8", status, headers=headers)


def _head(response: HttpResponseBase) -> Message:
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    headers = [(k.encode(), v.encode("latin-1")) for k, v in (*response.items(), *cookies)]
    return {"type": "http.response.start", "status": response.status_code, "headers": headers}


def _body(data: bytes, more: bool = True) -> Message:
    return {"type": "http.response.body", "body": data, "more_body": more}
