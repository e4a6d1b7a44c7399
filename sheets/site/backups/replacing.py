"""Putting a checked, migrated copy in the live database's place, and keeping what was there."""

import gc
import shutil
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.utils import timezone

from sheets.site.backups import files, rows, series, taking
from sheets.site.failures import is_damage
from sheets.site.schema import APP, Schema

JOURNALS = ("-wal", "-journal")


def sqlite(scratch: Path) -> str | None:
    """Replace the live SQLite file with `scratch`. Returns where the old data is kept, if any."""
    live = taking.live_file()
    kept = _keep_sqlite(live)
    # Django drops a connection unclosed if it fails to open, and Windows replaces no open file.
    gc.collect()
    # SQLite would replay the old database's journal into the new one.
    for suffix in (*JOURNALS, "-shm"):
        Path(f"{live}{suffix}").unlink(missing_ok=True)
    files.publish(scratch, live.resolve())
    return str(kept) if kept else None


def _keep_sqlite(live: Path) -> Path | None:
    """Save the live database: as a backup if it can be read, and otherwise byte for byte."""
    # Copied before it is opened, which can discard the journal of a damaged database.
    raw = series.unused_name("unreadable")
    copies = []
    for suffix in ("", *JOURNALS):
        part, copy = Path(f"{live}{suffix}"), Path(f"{raw}{suffix}")
        if part.exists() and part.stat().st_size:
            with files.scratch(raw.parent) as scratch:
                shutil.copyfile(part, scratch)
                files.publish(scratch, copy)
            copies.append(copy)
    try:
        if not copies or taking.is_unused():
            return next(iter(copies), None)
        kept = taking.keep("before-restore")
    except (DatabaseError, UnicodeDecodeError):  # SQLite's message may quote damaged text.
        return copies[0]
    finally:
        connection.close()
    for copy in copies:
        copy.unlink()
    return kept


def postgresql(scratch: Path) -> str | None:
    """Replace the live rows with `scratch`'s. Returns where the old data is kept, if any."""
    live = connections[DEFAULT_DB_ALIAS]
    kept, readable = None, not Schema(live).is_newer
    try:
        if readable and not taking.is_unused():
            kept = str(taking.keep("before-restore"))
    except DatabaseError as error:
        if not is_damage(error):
            raise
        readable = False
    with transaction.atomic(), files.opened(scratch) as copy:
        if not readable:
            kept = _move_tables_aside()
        Schema(live).migrate()
        live.check_constraints()  # A table cannot be emptied while it has checks pending.
        rows.copy(Schema(copy), live)
    return kept


def _move_tables_aside() -> str:
    """Move tables that this release cannot read to a new schema, and say which."""
    schema = f"before_restore_{timezone.now():%Y%m%d_%H%M%S}"
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE SCHEMA {schema}")
        for table in connection.introspection.table_names(cursor):
            if table.startswith(f"{APP}_"):
                cursor.execute(
                    f"ALTER TABLE {connection.ops.quote_name(table)} SET SCHEMA {schema}"
                )
        ours = "FROM django_migrations WHERE app = %s"
        cursor.execute(f"CREATE TABLE {schema}.django_migrations AS SELECT * {ours}", [APP])
        cursor.execute(f"DELETE {ours}", [APP])
    return f"the PostgreSQL schema {schema}"
