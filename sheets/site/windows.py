"""Serving on Windows, which takes the selector loop and so has room for only 512 sockets.

Windows' default loop closes the listening socket for good if a connection is reset before it is
accepted (CPython's issue 93821), and cannot share that socket between workers.
"""

import asyncio
import errno
import socket
from collections.abc import Mapping
from typing import Any

from sheets import limits
from sheets.site.gateway import Receive, Send
from sheets.site.protocol import Protocol

LOOP = "asyncio:SelectorEventLoop"
ROOM_TO_REFUSE = 50
"""Connections past the limit that are told why. One socket past 512 would end the loop."""
FULL = (
    f"This server is full: on Windows it holds {limits.WINDOWS_CONNECTIONS} connections. "
    "Close some pages, and try again."
)


class ListeningSocket(socket.socket):
    """Reports a connection that went before it was accepted as Unix does, which asyncio ignores."""

    def accept(self) -> tuple[socket.socket, Any]:
        try:
            return super().accept()
        except OSError as error:
            if error.errno in (errno.ECONNRESET, errno.ENOTCONN):
                raise ConnectionAbortedError from error
            raise


class CountedProtocol(Protocol):
    """Refuses new connections to a full server. Those that it has are served as before."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        excess = len(self.connections) - limits.WINDOWS_CONNECTIONS
        if excess > ROOM_TO_REFUSE:
            transport.abort()
        elif excess > 0:
            self.app = _refuse


async def _refuse(scope: Mapping[str, Any], receive: Receive, send: Send) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": 503, "headers": headers})
    await send({"type": "http.response.body", "body": FULL.encode()})
