"""The backups that `serve` takes of an SQLite database by itself."""

import logging
import shutil
import sqlite3
import threading
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from errno import ENOSPC
from itertools import zip_longest
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, connections

from sheets.models import Allowance, Presence, Table
from sheets.site import locks
from sheets.site.backups import files, loss, series, taking
from sheets.site.failures import as_command_error

logger = logging.getLogger(__name__)

FIRST_MINUTES = 5
"""The wait for a run's first backup, which makes up for one that a crash prevented."""
SPARE_BYTES = 20_000_000
"""Of the disk, which a backup leaves for play to go on."""
PASSING = {Allowance._meta.db_table, Presence._meta.db_table, "sqlite_sequence"}
"""The tables that change while nobody does anything."""


def is_on() -> bool:
    return connection.vendor == "sqlite" and settings.BACKUP_MINUTES > 0


@contextmanager
def regularly() -> Iterator[None]:
    """Back up in a thread. It only reads the database, so it holds no roll up."""
    stopping = threading.Event()

    def repeat() -> None:
        minutes = min(FIRST_MINUTES, settings.BACKUP_MINUTES)
        while not stopping.wait(min(minutes * 60, threading.TIMEOUT_MAX)):
            back_up()
            minutes = settings.BACKUP_MINUTES

    # A backup in progress holds the upkeep lock, so the last one waits for it.
    threading.Thread(target=repeat, name="backups", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()


def back_up() -> Path | None:
    """Add to the series if anything has changed, and thin it. A failure is only logged."""
    failure = f"Cannot back up to {series.folder()} ({{reason}}). Earlier backups are unharmed."
    try:
        with (
            as_command_error(failure, if_damaged=failure),
            locks.upkeep(),
            closing(connection),
            loss.explained(),
        ):
            loss.refuse_if_gone()
            return _add_to_series() if _has_changed() else None
    except CommandError as error:
        logger.error("%s", error)
    except Exception:
        logger.exception("The backup failed. Earlier backups are unharmed.")
    return None


def _add_to_series() -> Path:
    for abandoned in series.folder().glob(f"{files.SCRATCH_PREFIX}*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    series.folder().mkdir(mode=0o700, exist_ok=True)
    with connection.cursor() as cursor:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        needed = cursor.execute(query).fetchone()[0] + SPARE_BYTES
    if shutil.disk_usage(series.folder()).free < needed:
        raise OSError(ENOSPC, f"the disk is nearly full, and needs {needed / 1e6:.0f} MB free")
    files.check_pages(connections[DEFAULT_DB_ALIAS])  # Damage could leave a sound, partial copy.
    newest = taking.keep(series.AUTOMATIC)
    series.thin(newest)
    return newest


def _has_changed() -> bool:
    """Whether the database differs from the latest backup, or holds a table if there is none."""
    if not (latest := series.latest()):
        return Table._base_manager.exists()
    with (
        closing(files.read_only(latest)) as backup,
        closing(files.read_only(taking.live_file())) as live,
        closing(_rows(backup)) as then,
        closing(_rows(live)) as now,
    ):
        return any(old != new for old, new in zip_longest(then, now))


def _rows(database: sqlite3.Connection) -> Generator[Any]:
    """Every lasting row, with each table's newest first, since those are likeliest to differ."""
    tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    for table in sorted({name for (name,) in tables} - PASSING):
        yield table
        yield from database.execute(f'SELECT * FROM "{table}" ORDER BY rowid DESC')
