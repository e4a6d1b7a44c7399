"""On PostgreSQL, other processes wake this one with NOTIFY."""

import asyncio
import logging
import threading
import time

from django.db import close_old_connections, connections

from sheets.actions.context import CHANNEL, PROCESS
from sheets.live.hub import Hub

logger = logging.getLogger(__name__)

APPLICATION_NAME = "sixfold server"
"""The listening connection's name in pg_stat_activity, by which `restore` detects a server."""


def start_listening(hub: Hub) -> None:
    """Start a thread that wakes the hub whenever another process commits to a table."""
    loop = asyncio.get_running_loop()
    threading.Thread(target=_listen, args=(hub, loop), name="listen", daemon=True).start()


def _listen(hub: Hub, loop: asyncio.AbstractEventLoop) -> None:
    import psycopg

    options = connections["default"].get_connection_params() | {
        "application_name": APPLICATION_NAME,
        "autocommit": True,
    }
    while not loop.is_closed():
        try:
            with psycopg.connect(**options) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                loop.call_soon_threadsafe(_catch_up, hub)
                for notice in connection.notifies():
                    table_id, sender = notice.payload.split()
                    if sender != PROCESS and not loop.is_closed():
                        loop.call_soon_threadsafe(hub.wake, int(table_id))
        except psycopg.Error as error:
            logger.error("Cannot listen to the database: %s", error)
            time.sleep(1)


def _catch_up(hub: Hub) -> None:
    """Wake every table, since notifications are lost while the connection is down.

    The pump's own connection may have broken at the same time, so it is checked first.
    """
    hub.pump_thread.pool.submit(close_old_connections)
    for table_id in hub.tables:
        hub.wake(table_id)
