"""The HTTP server."""

import asyncio
import gc
import socket
import sys
from contextlib import suppress
from types import FrameType

import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from sheets import limits
from sheets.live.discord_sender import DiscordSender
from sheets.live.poller import Poller
from sheets.live.postgres import start_listening
from sheets.site import windows
from sheets.site.failures import reason
from sheets.site.gateway import Gateway
from sheets.site.protocol import Protocol

SEND_BUFFER_BYTES = 65_536
"""Each socket's send buffer. The default grows to megabytes, and hides a client that stalls."""


def listen(host: str, port: int) -> socket.socket:
    """Open the listening socket, or raise `CommandError` with the reason."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listening = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        why = reason(error).partition(" (while")[0]
        raise CommandError(f"Cannot listen on port {port} ({why}). Try another port.") from None
    listening.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
    return listening


class Server(uvicorn.Server):
    """uvicorn, running the gateway and the background tasks of live updates and Discord."""

    def __init__(self) -> None:
        self.gateway = Gateway()
        self.discord = DiscordSender()
        self.background_tasks: list[asyncio.Task[None]] = []
        config = uvicorn.Config(
            self.gateway,
            interface="asgi3",
            loop=windows.LOOP if sys.platform == "win32" else "auto",
            http=windows.CountedProtocol if sys.platform == "win32" else Protocol,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,  # URLs contain tokens.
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
        jobs = (
            hub.pump(),
            hub.send_heartbeats(),
            poller.run(),
            poller.run_housekeeping(),
            self.discord.run(),
        )
        self.background_tasks = [asyncio.create_task(job) for job in jobs]
        if connection.vendor == "postgresql":
            start_listening(hub)
        await super().startup(sockets)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # uvicorn's own would raise the signal again afterwards, before the database is closed.
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for open responses, and a stream never ends by itself.
        for listener in self.gateway.hub.listeners():
            listener.close()
        await super().shutdown(sockets)
        await self.discord.finish()


def serve(*listening: socket.socket) -> None:
    # Switch threads every 1 ms. A view releases the GIL at each query, and while a download is
    # being built it would wait the default 5 ms to get it back each time.
    sys.setswitchinterval(0.001)
    # The code that is loaded by now stays, so no collection need stop every thread to go over it.
    gc.freeze()
    if sys.platform == "win32":
        listening = tuple(windows.ListeningSocket(fileno=one.detach()) for one in listening)
    with suppress(KeyboardInterrupt):
        Server().run(list(listening))
