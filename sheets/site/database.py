"""Getting the database ready to serve, and putting it away afterwards."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, connections

from sheets.actions.shared_links import remember_links
from sheets.site import locks, stopping
from sheets.site.backups import automatic, loss, taking
from sheets.site.failures import FAILURES, as_command_error, reason
from sheets.site.schema import Schema

logger = logging.getLogger(__name__)


@contextmanager
def in_service(*, migrate: bool = True) -> Iterator[Path | None]:
    """Bring the database up to this release, and keep restores away while the server runs.

    Yields the backup that was taken before migrating, if one was.
    """
    with ExitStack() as running:
        with _startup_errors(), locks.upkeep():
            loss.refuse_if_lost()
            running.enter_context(locks.serving())
            kept = None
            if migrate:
                kept = _upgrade()
                remember_links()
        connections.close_all()
        yield kept


@contextmanager
def looked_after(say: Callable[[str], None]) -> Iterator[None]:
    """Back up while the server runs. When it stops, leave the file whole and back up again."""
    with stopping.orderly(), ExitStack() as running:
        if automatic.is_on():
            running.enter_context(automatic.regularly())
        try:
            yield
        finally:
            stopping.ignore_requests()
            running.close()
            _empty_journal()
            if automatic.is_on() and (backup := automatic.back_up()):
                with suppress(OSError):  # The terminal may have closed.
                    say(f"Backed up to {backup}")


def _empty_journal() -> None:
    """Move SQLite's latest writes from the `-wal` file into the database's own."""
    if connection.vendor != "sqlite":
        return
    try:
        with connection.cursor() as cursor:
            _, written, moved = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        problem = "another program has it open" if moved < written else None
    except FAILURES as error:
        problem = reason(error)
    if problem:
        logger.error("%s still needs its -wal file (%s).", taking.database_label(), problem)


def _upgrade() -> Path | None:
    """Migrate the database. Returns the backup taken first, if one was."""
    schema = Schema(connections[DEFAULT_DB_ALIAS])
    on_sqlite = connection.vendor == "sqlite"
    if schema.is_newer:
        raise CommandError(
            f"{taking.database_label()} is from a newer release of Sixfold. "
            "Upgrade Sixfold, or restore a backup that this release made."
        )
    with loss.explained():
        schema.check_tables()
    if not schema.is_behind:
        return None
    kept = taking.keep("before-upgrade") if on_sqlite and not schema.is_empty else None
    failure = "Cannot upgrade the database ({reason})."
    if kept:
        failure += f" It is kept as it was in {kept}."
    with as_command_error(failure, if_damaged=failure):
        schema.migrate()
    return kept


def _startup_errors() -> AbstractContextManager[None]:
    on_sqlite = connection.vendor == "sqlite"
    advice = "" if on_sqlite else " Check that it is running, and SIXFOLD_DATABASE_URL."
    failure = f"{taking.database_label()} cannot be used ({{reason}}).{advice}"
    return as_command_error(failure, if_damaged=failure)
