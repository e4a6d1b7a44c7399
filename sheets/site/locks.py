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
    """Wait until nobody else is migrating, backing up or restoring. Play goes on meanwhile."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "upkeep.lock"):
            yield
        return
    with _session() as session:
        # A blocking wait would run into the connection's lock timeout.
        while not _ask(session, "SELECT pg_try_advisory_lock(%s)", UPKEEP):
            time.sleep(0.1)
        yield


@contextmanager
def serving() -> Iterator[None]:
    """Show that a server is running. Any number may be. Enter it during `upkeep`."""
    if connection.vendor == "sqlite":
        with closing(_servers()) as servers, servers.read_lock():
            yield
        return
    with _session() as session:
        _ask(session, "SELECT pg_advisory_lock_shared(%s)", SERVING)
        yield


def refuse_if_serving() -> None:
    """The answer holds for as long as `upkeep` does, since no server starts during it."""
    if _is_served():
        raise CommandError("Sixfold is running on this database. Stop every server, then restore.")


def _is_served() -> bool:
    if connection.vendor == "sqlite":
        try:
            with closing(_servers()) as servers, servers.write_lock(blocking=False):
                return False
        except Timeout:
            return True
    # The lock covers a server that is not listening yet. The listener covers one that lost its
    # lock when the database restarted.
    listeners = "pg_stat_activity WHERE datname = current_database() AND application_name = %s"
    question = f"SELECT NOT pg_try_advisory_lock(%s) OR EXISTS (SELECT FROM {listeners})"
    with _session() as session:
        return bool(_ask(session, question, SERVING, APPLICATION_NAME))


def _servers() -> ReadWriteLock:
    return ReadWriteLock(settings.DATA_DIR / "serving.lock", is_singleton=False)


def _session() -> closing[BaseDatabaseWrapper]:
    """A connection of its own, whose closing releases its locks."""
    return closing(connections.create_connection(DEFAULT_DB_ALIAS))


def _ask(session: BaseDatabaseWrapper, question: str, *values: int | str) -> Any:
    with session.cursor() as cursor:
        cursor.execute(question, values)
        return cursor.fetchone()[0]
