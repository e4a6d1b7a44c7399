"""Deadlines that uvicorn lacks, so that a client who dawdles cannot hold memory for ever."""

import asyncio
from typing import Any

from django.conf import settings
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from sheets import limits

MAX_PIPELINED = 8
"""Browsers wait for each answer. uvicorn would queue requests without end."""


class Protocol(HttpToolsProtocol):
    """Hangs up on headers that are slow or endless, and on a client that stops reading."""

    header_bytes = 0
    """How much has arrived since the last whole head or piece of a body. Trailers count too."""
    awaits_head = True
    answering: RequestResponseCycle | None = None
    heading: asyncio.TimerHandle | None = None
    stalling: asyncio.TimerHandle | None = None
    lingering: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # The proxy in front ends TLS. Only a trusted one can say that a request came without it.
        if settings.SECURE_SSL_REDIRECT:
            self.scheme = "https"
        self.heading = self.hang_up_after(limits.HEADER_SECONDS)

    def data_received(self, data: bytes) -> None:
        self.header_bytes += len(data)
        super().data_received(data)
        if self.header_bytes > limits.HEADER_BYTES or len(self.pipeline) > MAX_PIPELINED:
            self.transport.abort()
        elif self.awaits_head:
            self.heading = self.heading or self.hang_up_after(limits.HEADER_SECONDS)
        elif self.cycle.response_complete:  # The body of a refused request.
            self.heading = self.heading or self.hang_up_after(limits.BODY_SECONDS)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self.awaits_head = True

    def on_headers_complete(self) -> None:
        super().on_headers_complete()
        self.header_bytes, self.awaits_head = 0, False
        self.heading = _cancel(self.heading)

    def on_body(self, body: bytes) -> None:
        self.header_bytes = 0
        super().on_body(body)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self.answering, self.lingering = cycle, _cancel(self.lingering)
        super()._start_asgi_task(cycle, app)

    def on_response_complete(self) -> None:
        # An unread end that is too short to pause writing would keep uvicorn's close waiting.
        if self.transport.get_write_buffer_size():
            self.lingering = self.hang_up_after(limits.IDLE_SECONDS + limits.UNREAD_SECONDS)
        super().on_response_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self.stalling = self.hang_up_after(limits.UNREAD_SECONDS)

    def resume_writing(self) -> None:
        super().resume_writing()
        self.stalling = _cancel(self.stalling)

    def connection_lost(self, exc: Exception | None) -> None:
        for timer in (self.heading, self.stalling, self.lingering):
            _cancel(timer)
        # uvicorn tells the newest request, which may be queued behind the one being answered.
        self.cycle = self.answering or self.cycle
        super().connection_lost(exc)

    def hang_up_after(self, seconds: float) -> asyncio.TimerHandle:
        return self.loop.call_later(seconds, self.transport.abort)


def _cancel(timer: asyncio.TimerHandle | None) -> asyncio.TimerHandle | None:
    if timer:
        timer.cancel()
    return None
