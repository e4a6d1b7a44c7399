"""Taking a backup while people play."""

from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

from sheets.site import locks
from sheets.site.backups import files, rows, series
from sheets.site.failures import as_command_error
from sheets.site.schema import Schema

OWN_FILES = ("sixfold.sqlite3*", "secret_key", "*.lock")


def back_up(target: Path) -> None:
    """Write a backup to `target`, or raise `CommandError` with the reason."""
    with as_command_error(
        f"Cannot back up to {target} ({{reason}}).",
        if_damaged=f"{database_label()} is damaged ({{reason}}), so no backup was written.",
    ):
        target = target.resolve()
        _check_target(target)
        with locks.upkeep():
            if is_unused():
                raise CommandError(f"{database_label()} holds nothing to back up.")
            _write(target)


def keep(occasion: str) -> Path:
    """Back up into the data folder. The caller holds the upkeep lock."""
    target = series.unused_name(occasion)
    _write(target)
    return target


def live_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def database_label() -> str:
    """The live database as error messages name it, at the start of a sentence."""
    return (
        f"The database {live_file()}"
        if connection.vendor == "sqlite"
        else "The PostgreSQL database"
    )


def is_unused() -> bool:
    """Whether the live database is missing or has never been migrated."""
    if connection.vendor == "sqlite" and not live_file().exists():
        return True
    return Schema(connections[DEFAULT_DB_ALIAS]).is_empty


def _check_target(target: Path) -> None:
    in_data_folder = target.parent.samefile(settings.DATA_DIR)
    if in_data_folder and any(Path(target.name.lower()).match(own) for own in OWN_FILES):
        raise CommandError(
            f"{target} is one of the files that Sixfold runs on. Choose another name."
        )
    if target.is_dir():
        raise CommandError(f"{target} is a folder. Name a file, such as {target / 'my.backup'}.")
    if target.exists() and not (target.is_file() and files.is_backup(target)):
        raise CommandError(f"{target} exists and is not a Sixfold backup. Choose another name.")


def _write(target: Path) -> None:
    with files.scratch(target.parent) as scratch:
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(scratch)])
        else:
            _export(scratch)
        # A copy that could not be restored must not take the place of one that could.
        with files.opened(scratch) as copy:
            files.check_pages(copy)
            copy.check_constraints()
            if not (schema := Schema(copy)).is_newer:
                schema.check_tables()
        files.seal(scratch)
        files.publish(scratch, target)


def _export(scratch: Path) -> None:
    """Copy a consistent snapshot of the PostgreSQL database into an SQLite file."""
    with transaction.atomic(), files.opened(scratch) as copy:
        with connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        live = Schema(connections[DEFAULT_DB_ALIAS])
        if live.is_newer:
            raise CommandError(f"{database_label()} is from a newer release. Back it up with that.")
        live.check_tables()
        with files.as_default(copy):
            Schema(copy).migrate(like=live)
        rows.copy(live, copy)
