"""Deadlines that uvicorn lacks, so that a client who dawdles cannot hold memory for ever."""

import asyncio

from django.conf import settings
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from sheets import limits


class Protocol(HttpToolsProtocol):
    """Hangs up on headers that are slow or endless, and on a client that stops reading."""

    header_bytes: int | None = 0
    """How much of the current request's head has arrived, or None once it is complete."""
    heading: asyncio.TimerHandle | None = None
    stalling: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # The proxy in front ends TLS. Only a trusted one can say that a request came without it.
        if settings.SECURE_SSL_REDIRECT:
            self.scheme = "https"
        self.heading = self.hang_up_after(limits.HEADER_SECONDS)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.header_bytes is not None:
            self.header_bytes += len(data)
            if self.header_bytes > limits.HEADER_BYTES:
                self.transport.abort()
        elif self.cycle and self.cycle.response_complete:  # The body of a refused request.
            self.heading = self.heading or self.hang_up_after(limits.BODY_SECONDS)
        if self.header_bytes is not None:
            self.heading = self.heading or self.hang_up_after(limits.HEADER_SECONDS)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self.header_bytes = 0

    def on_headers_complete(self) -> None:
        self.header_bytes = None
        self.heading = _cancel(self.heading)
        super().on_headers_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self.stalling = self.hang_up_after(limits.UNREAD_SECONDS)

    def resume_writing(self) -> None:
        super().resume_writing()
        self.stalling = _cancel(self.stalling)

    def connection_lost(self, exc: Exception | None) -> None:
        self.heading, self.stalling = _cancel(self.heading), _cancel(self.stalling)
        super().connection_lost(exc)

    def hang_up_after(self, seconds: float) -> asyncio.TimerHandle:
        return self.loop.call_later(seconds, self.transport.abort)


def _cancel(timer: asyncio.TimerHandle | None) -> asyncio.TimerHandle | None:
    if timer:
        timer.cancel()
    return None
