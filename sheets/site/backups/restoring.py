"""Bringing a backup back. Nothing is replaced until a copy of it is checked and migrated."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from sheets.site import locks
from sheets.site.backups import files, replacing
from sheets.site.failures import Damaged, as_command_error
from sheets.site.schema import Schema


def restore(source: Path) -> str | None:
    """Replace the database with a backup. Returns where the old data is kept, if there was any."""
    if not source.is_file():
        raise CommandError(f"There is no file at {source}.")
    failure = f"Cannot restore {source} ({{reason}})."
    with (
        as_command_error(failure, if_damaged=failure),
        locks.upkeep(),
        files.scratch(settings.DATA_DIR) as scratch,
    ):
        locks.refuse_if_serving()
        damaged = f"{source} is damaged ({{reason}}). Nothing was changed."
        with as_command_error(failure, if_damaged=damaged):
            _copy_source(source, scratch)
            _check_and_migrate(source, scratch)
        if connection.vendor == "sqlite":
            return replacing.sqlite(scratch)
        return replacing.postgresql(scratch)


def _copy_source(source: Path, scratch: Path) -> None:
    if not files.is_sqlite(source):
        raise CommandError(f"{source} is not a Sixfold backup.")
    if files.is_backup(source) or not Path(f"{source}-wal").exists():
        shutil.copyfile(source, scratch)
        return
    # This is another installation's live database. A plain copy would miss the rolls in its WAL.
    with (
        closing(files.read_only(source)) as original,
        closing(sqlite3.connect(scratch)) as copy,
    ):
        original.backup(copy)


def _check_and_migrate(source: Path, scratch: Path) -> None:
    if files.is_altered(scratch):
        raise Damaged("it has changed since it was written")
    files.unseal(scratch)
    with files.opened(scratch) as copy, files.as_default(copy):
        schema = Schema(copy)
        if schema.is_newer:
            raise CommandError(f"{source} is from a newer release. Upgrade Sixfold first.")
        if schema.is_empty:
            raise CommandError(f"{source} is not a Sixfold backup.")
        files.check_pages(copy)
        schema.check_tables()
        copy.check_constraints()
        schema.migrate()
