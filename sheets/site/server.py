"""The HTTP server."""

import asyncio
import multiprocessing
import socket
import sys
from contextlib import suppress

import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from sheets import limits
from sheets.live.discord_sender import DiscordSender
from sheets.live.poller import Poller
from sheets.live.postgres import start_listening
from sheets.site.failures import reason
from sheets.site.gateway import Gateway
from sheets.site.protocol import Protocol

SEND_BUFFER_BYTES = 65_536
"""Left alone, the kernel takes megabytes for a client who never reads, and hides the stall."""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listening = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        why = reason(error).partition(" (while")[0]
        raise CommandError(f"Cannot listen on port {port} ({why}). Try another port.") from None
    listening.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
    return listening


def _event_loop() -> str:
    """Windows' usual loop cannot share a listening socket between processes."""
    shared = sys.platform == "win32" and multiprocessing.parent_process()
    return "asyncio:SelectorEventLoop" if shared else "auto"


class Server(uvicorn.Server):
    def __init__(self) -> None:
        self.gateway = Gateway()
        self.duties: list[asyncio.Task[None]] = []
        config = uvicorn.Config(
            self.gateway,
            interface="asgi3",
            loop=_event_loop(),
            http=Protocol,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,  # Addresses hold tokens.
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            server_header=False,
            timeout_keep_alive=limits.IDLE_SECONDS,
            timeout_graceful_shutdown=0.5,  # type: ignore[arg-type]
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        hub = self.gateway.hub
        poller = Poller(hub)
        duties = (hub.pump(), hub.beat(), poller.run(), poller.tidy(), DiscordSender().run())
        self.duties = [asyncio.create_task(duty) for duty in duties]
        if connection.vendor == "postgresql":
            start_listening(hub)
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for open responses, and a stream never ends by itself.
        for listener in self.gateway.hub.listeners():
            listener.close()
        await super().shutdown(sockets)


def serve(listening: socket.socket) -> None:
    # A tap yields at each query, and behind a download would wait the usual 5 ms each time.
    sys.setswitchinterval(0.001)
    with suppress(KeyboardInterrupt):
        Server().run([listening])
