"""The ASGI app. It runs sync Django views in a thread pool, and streams on the event loop.

Django's own ASGI handler starts a thread, and so a database connection, for every request, and
keeps it for as long as a stream is open. Here a thread is taken only once the whole request has
arrived, and is given back before anything is sent.
"""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from typing import Any

from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import connection
from django.http import HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase

from sheets import limits, pictures
from sheets.live.compression import Gzip
from sheets.live.hub import Hub
from sheets.live.polls import RESTART_SECONDS, Poll, Polls
from sheets.live.shares import Share
from sheets.live.threads import ThreadPool
from sheets.live.updates import Subscriber
from sheets.views.stream import Subscription

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

VIEW_THREADS = 4
AT_TABLE = re.compile(r"/(?:t|watch|join)/(\w{1,50})/")
SMALL_BODY_BYTES = 16_384
"""The size up to which a body is always accepted, so that uploads cannot block taps."""
TOO_LARGE = "That is too large. A file can be at most 1 MB."
PICTURE_PATH = "/picture/"
"""How the address of a view that receives a picture ends. It gets more bytes and more time."""
STREAM_PATH = "/stream/"
TAPS_PATH = "/taps/"
PLAIN_TEXT = "text/plain; charset=utf-8"


class Gateway:
    def __init__(self) -> None:
        self.hub = Hub()
        self.polls = Polls(self.hub)
        self.handler = BaseHandler()
        self.handler.load_middleware()
        self.view_threads = ThreadPool("view", VIEW_THREADS)
        self.tap_threads = (
            self.hub.tap_thread if connection.vendor == "sqlite" else self.view_threads
        )
        """SQLite takes one write at a time, so more threads would only fight over the GIL."""
        self.picture_thread = ThreadPool("picture")
        """Pictures are decoded one at a time, and those that wait must not hold up taps."""
        self.download_thread = ThreadPool("download")
        self.buffered_bytes = 0
        """The total size of the request bodies that are arriving or wait for a thread."""

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        # Streaming starts after `handle` returns, so that the request is not in memory for hours.
        if subscription := await self.handle(scope, receive, send):
            await self.stream(*subscription, Gzip() if _takes_gzip(scope) else None, receive, send)

    async def handle(
        self, scope: Message, receive: Receive, send: Send
    ) -> tuple[int, Subscriber] | None:
        """Send the response. For a stream, send the headers and return what to subscribe to."""
        body = await self.read_body(scope, receive)
        if body is None:
            return None
        page, ticket = _poll_header(scope)
        if ticket:
            if poll := self.polls.resume(page, ticket):
                await self.answer_poll(poll, receive, send)
                return None
            await asyncio.sleep(RESTART_SECONDS)
        response = await self.run_view(scope, body) if isinstance(body, bytes) else body
        if isinstance(response, Subscription) and self.has_too_many_streams(response):
            response = _error_response(
                429, "You have too many pages open at this table. Close some."
            )
        if isinstance(response, Subscription) and page:
            poll = self.polls.start(page, response.table_id, _subscriber(response))
            await self.answer_poll(poll, receive, send)
            return None
        if isinstance(response, Subscription) and _takes_gzip(scope):
            response["Content-Encoding"] = "gzip"
        await send(_start_message(response))
        if isinstance(response, Subscription):
            if scope["method"] != "HEAD":
                return response.table_id, _subscriber(response)
        elif isinstance(response, StreamingHttpResponse):
            await self.download(self.share_of(scope), response, receive, send)
        await send(
            _body_message(response.content if isinstance(response, HttpResponse) else b"", False)
        )
        return None

    async def read_body(self, scope: Message, receive: Receive) -> bytes | HttpResponse | None:
        """Return the request's body, an error response, or None if the client has disconnected."""
        most, seconds, too_large = limits.BODY_BYTES, limits.BODY_SECONDS, TOO_LARGE
        if _brings_picture(scope):
            most, seconds = limits.PICTURE_BODY_BYTES, limits.PICTURE_SECONDS
            too_large = pictures.TOO_LARGE
        if int(dict(scope["headers"]).get(b"content-length", 0)) > most:
            return _error_response(413, too_large)
        body, now = bytearray(), asyncio.get_running_loop().time
        latest = now() + seconds
        try:
            async with asyncio.timeout(limits.BODY_SECONDS) as deadline:
                while (message := await receive())["type"] == "http.request":
                    body += (piece := message.get("body", b""))
                    self.buffered_bytes += len(piece)
                    if len(body) > most:
                        return _error_response(413, too_large)
                    if not message.get("more_body"):
                        return bytes(body)
                    if len(body) > SMALL_BODY_BYTES and self.buffered_bytes > limits.ARRIVING_BYTES:
                        return _error_response(
                            429, "Too many uploads are arriving. Try again shortly."
                        )
                    deadline.reschedule(min(now() + limits.BODY_SECONDS, latest))
        except TimeoutError:
            return _error_response(408, "That request took too long to arrive.", Connection="close")
        finally:
            self.buffered_bytes -= len(body)
        return None

    async def run_view(self, scope: Message, body: bytes) -> HttpResponseBase:
        share, job = self.share_of(scope), partial(self.get_response, scope, body)
        threads = self.picture_thread if _brings_picture(scope) else self.view_threads
        if scope["path"].endswith(TAPS_PATH) and not share.is_busy:
            threads = self.tap_threads
        self.buffered_bytes += len(body)
        try:
            response = await share.run(threads, job)
        finally:
            self.buffered_bytes -= len(body)
        if isinstance(response, Subscription):
            self.hub.shares.tables[response.table_id] = share  # The pump knows a table by its id.
        elif (
            scope["method"] == "POST"
            and scope["path"].startswith("/t/")
            and response.status_code < 400
        ):
            share.tapped_at = time.monotonic()
        return response

    def share_of(self, scope: Message) -> Share:
        """What is at no table has nothing to keep count in, and so gets a new share each time."""
        table = AT_TABLE.match(scope["path"])
        return self.hub.shares.of(table[1]) if table else Share(self.hub.shares)

    def get_response(self, scope: Message, body: bytes) -> HttpResponseBase:
        """Run a request through Django's middleware and view. Called in a view thread."""
        signals.request_started.send(sender=Gateway, scope=scope)
        try:
            request = ASGIRequest(scope, BytesIO(body))
        except ValueError:
            return _error_response(400, "That request has a malformed address or content type.")
        response = self.handler.get_response(request)
        if not response.streaming or isinstance(response, Subscription):
            response.close()
        return response

    def has_too_many_streams(self, subscription: Subscription) -> bool:
        seat_id = subscription.screen.viewer.seat_id or 0
        return self.hub.streams_of(subscription.table_id, seat_id) >= subscription.room

    async def stream(
        self, table_id: int, subscriber: Subscriber, gzip: Gzip | None, receive: Receive, send: Send
    ) -> None:
        """Send a table's updates until the hub closes the listener or the client disconnects."""
        with (
            self.hub.listening(table_id, subscriber) as listener,
            _watch_disconnect(receive) as disconnected,
        ):
            disconnected.add_done_callback(lambda _: listener.close())
            while await listener.has_more():
                await send(_body_message(gzip.piece(listener.take()) if gzip else listener.take()))
        await send(_body_message(gzip.end() if gzip else b"", more=False))

    async def answer_poll(self, poll: Poll, receive: Receive, send: Send) -> None:
        """Send a listener's next frames as one whole response."""

        def end_if_left(watch: asyncio.Future[Message]) -> None:
            if not watch.cancelled():
                self.polls.end(poll)

        with _watch_disconnect(receive) as disconnected:
            disconnected.add_done_callback(end_if_left)
            frames, ticket = await self.polls.answer(poll)
        headers = {
            "Poll-Ticket": ticket.decode(),
            "Content-Length": len(frames),
            "Cache-Control": "no-store",
            "X-Content-Type-Options": "nosniff",
        }
        await send(_start_message(HttpResponse(content_type=PLAIN_TEXT, headers=headers)))
        await send(_body_message(frames, more=False))

    async def download(
        self, share: Share, response: StreamingHttpResponse, receive: Receive, send: Send
    ) -> None:
        """Send a streaming response a chunk at a time, so that a slow reader holds no thread."""
        next_chunk = partial(next, iter(response), None)
        try:
            with _watch_disconnect(receive) as disconnected:
                while (
                    not disconnected.done()
                    and (chunk := await share.run(self.download_thread, next_chunk)) is not None
                ):
                    await send(_body_message(chunk))
        finally:
            await self.download_thread.run(response.close)


def _poll_header(scope: Message) -> tuple[bytes, bytes]:
    """A polling page's name and its ticket, which its first poll lacks. Others have neither."""
    if scope["method"] != "GET" or not scope["path"].endswith(STREAM_PATH):
        return b"", b""
    page, _, ticket = dict(scope["headers"]).get(b"poll", b"").partition(b":")
    return page, ticket


def _takes_gzip(scope: Message) -> bool:
    return b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")


def _subscriber(subscription: Subscription) -> Subscriber:
    return Subscriber(subscription.screen, subscription.credential, subscription.after)


def _brings_picture(scope: Message) -> bool:
    return bool(scope["path"].endswith(PICTURE_PATH))


@contextmanager
def _watch_disconnect(receive: Receive) -> Iterator[asyncio.Future[Message]]:
    """A future that finishes when the client disconnects.

    Once the body has been read, `http.disconnect` is the only message that ASGI can send.
    """
    disconnected = asyncio.ensure_future(receive())
    try:
        yield disconnected
    finally:
        disconnected.cancel()


def _error_response(status: int, message: str, **headers: str) -> HttpResponse:
    return HttpResponse(message, PLAIN_TEXT, status, headers=headers)


def _start_message(response: HttpResponseBase) -> Message:
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    headers = [(k.encode(), v.encode("latin-1")) for k, v in (*response.items(), *cookies)]
    return {"type": "http.response.start", "status": response.status_code, "headers": headers}


def _body_message(data: bytes, more: bool = True) -> Message:
    return {"type": "http.response.body", "body": data, "more_body": more}
