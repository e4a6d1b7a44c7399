"""Timeouts and size limits that uvicorn lacks, so that a slow client cannot hold memory."""

import asyncio
from typing import Any

from django.conf import settings
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from sheets import limits

MAX_PIPELINED = 8
"""The most requests queued on one connection. Browsers queue none, and uvicorn has no limit."""


class Protocol(HttpToolsProtocol):
    """Aborts a connection whose headers are slow or too long, or whose client stops reading."""

    header_bytes = 0
    """The bytes received since the last complete headers or body chunk, trailers included."""
    awaits_headers = True
    active_cycle: RequestResponseCycle | None = None
    read_timer: asyncio.TimerHandle | None = None
    write_timer: asyncio.TimerHandle | None = None
    close_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # The proxy terminates TLS, so assume HTTPS unless a trusted proxy's header says otherwise.
        if settings.SECURE_SSL_REDIRECT:
            self.scheme = "https"
        self.read_timer = self.abort_after(limits.HEADER_SECONDS)

    def data_received(self, data: bytes) -> None:
        self.header_bytes += len(data)
        super().data_received(data)
        if self.header_bytes > limits.HEADER_BYTES or len(self.pipeline) > MAX_PIPELINED:
            self.transport.abort()
        elif self.awaits_headers:
            self.read_timer = self.read_timer or self.abort_after(limits.HEADER_SECONDS)
        elif self.cycle.response_complete:  # The body of a refused request.
            self.read_timer = self.read_timer or self.abort_after(limits.BODY_SECONDS)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self.awaits_headers = True

    def on_headers_complete(self) -> None:
        super().on_headers_complete()
        self.header_bytes, self.awaits_headers = 0, False
        self.read_timer = _cancel(self.read_timer)

    def on_body(self, body: bytes) -> None:
        self.header_bytes = 0
        super().on_body(body)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self.active_cycle, self.close_timer = cycle, _cancel(self.close_timer)
        super()._start_asgi_task(cycle, app)

    def on_response_complete(self) -> None:
        # Closing waits for unsent bytes, even when they are too few to trigger `pause_writing`.
        if self.transport.get_write_buffer_size():
            self.close_timer = self.abort_after(limits.IDLE_SECONDS + limits.UNREAD_SECONDS)
        super().on_response_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self.write_timer = self.abort_after(limits.UNREAD_SECONDS)

    def resume_writing(self) -> None:
        super().resume_writing()
        self.write_timer = _cancel(self.write_timer)

    def connection_lost(self, exc: Exception | None) -> None:
        for timer in (self.read_timer, self.write_timer, self.close_timer):
            _cancel(timer)
        # uvicorn reports the disconnect to `self.cycle`, the newest request. With pipelining that
        # one may still be queued, so point it at the request that is being answered.
        self.cycle = self.active_cycle or self.cycle
        super().connection_lost(exc)

    def abort_after(self, seconds: float) -> asyncio.TimerHandle:
        return self.loop.call_later(seconds, self.transport.abort)


def _cancel(timer: asyncio.TimerHandle | None) -> asyncio.TimerHandle | None:
    if timer:
        timer.cancel()
    return None
