"""Keeping servers, migrations, backups and restores out of each other's way.

Every lock here dies with its process, so a crash leaves nothing to clear by hand.
"""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from filelock import FileLock, ReadWriteLock, Timeout

from sheets.live.postgres import APPLICATION_NAME

UPKEEP, SERVING = 0x51F01D01, 0x51F01D02
"""Keys of PostgreSQL's advisory locks."""


@contextmanager
def upkeep() -> Iterator[None]:
    """Hold the lock that lets one migration, backup or restore run at a time. Play goes on."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "upkeep.lock"):
            yield
        return
    with _new_connection() as session:
        # A blocking wait would run into the connection's lock timeout.
        while not _select_value(session, "SELECT pg_try_advisory_lock(%s)", UPKEEP):
            time.sleep(0.1)
        yield


@contextmanager
def serving() -> Iterator[None]:
    """Hold the shared lock that shows that a server is running. Take it inside `upkeep`."""
    if connection.vendor == "sqlite":
        with closing(_serving_lock()) as servers, servers.read_lock():
            yield
        return
    with _new_connection() as session:
        _select_value(session, "SELECT pg_advisory_lock_shared(%s)", SERVING)
        yield


def refuse_if_serving() -> None:
    """Raise `CommandError` if a server is running. Call it inside `upkeep`, so none starts."""
    if _is_server_running():
        raise CommandError("Sixfold is running on this database. Stop every server, then restore.")


def _is_server_running() -> bool:
    if connection.vendor == "sqlite":
        try:
            with closing(_serving_lock()) as servers, servers.write_lock(blocking=False):
                return False
        except Timeout:
            return True
    # The lock covers a server that is not listening yet. The listener covers one that lost its
    # lock when the database restarted.
    listeners = "pg_stat_activity WHERE datname = current_database() AND application_name = %s"
    sql = f"SELECT NOT pg_try_advisory_lock(%s) OR EXISTS (SELECT FROM {listeners})"
    with _new_connection() as session:
        return bool(_select_value(session, sql, SERVING, APPLICATION_NAME))


def _serving_lock() -> ReadWriteLock:
    return ReadWriteLock(settings.DATA_DIR / "serving.lock", is_singleton=False)


def _new_connection() -> closing[BaseDatabaseWrapper]:
    """A separate database connection, so that closing it releases its advisory locks."""
    return closing(connections.create_connection(DEFAULT_DB_ALIAS))


def _select_value(session: BaseDatabaseWrapper, sql: str, *values: int | str) -> Any:
    with session.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchone()[0]
