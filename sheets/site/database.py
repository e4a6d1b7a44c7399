"""Getting the database ready to serve."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, connections

from sheets.site import locks
from sheets.site.backups import files, taking
from sheets.site.failures import as_command_error
from sheets.site.schema import Schema


@contextmanager
def in_service(*, migrate: bool = True) -> Iterator[Path | None]:
    """Bring the database up to this release, and keep restores away while the server runs.

    Yields the backup that was taken before migrating, if one was.
    """
    with ExitStack() as running:
        with _startup_errors(), locks.upkeep():
            running.enter_context(locks.serving())
            kept = _upgrade() if migrate else None
        connections.close_all()
        yield kept


def _upgrade() -> Path | None:
    """Check the database and migrate it. Returns the backup taken first, if one was."""
    schema = Schema(connections[DEFAULT_DB_ALIAS])
    on_sqlite = connection.vendor == "sqlite"
    if schema.is_newer:
        raise CommandError(
            f"{taking.database_label()} is from a newer release of Sixfold. "
            "Upgrade Sixfold, or restore a backup that this release made."
        )
    if on_sqlite:
        files.check_pages(schema.connection, "quick_check")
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
    return as_command_error(
        f"{taking.database_label()} cannot be used ({{reason}}).{advice}",
        if_damaged=f"{taking.database_label()} is damaged ({{reason}}). "
        "Bring back a backup with the restore command.",
    )
