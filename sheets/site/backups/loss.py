"""Noticing that the database is damaged, emptied or missing, and saying how to get it back."""

import os
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, connections

from sheets.site.backups import files, series, taking
from sheets.site.failures import FAILURES, is_damage, reason
from sheets.site.schema import Schema


def refuse_if_lost() -> None:
    """Raise `CommandError` if an SQLite database is damaged, or gone from beside its backups."""
    if connection.vendor != "sqlite":
        return
    with explained():
        refuse_if_gone()
        schema = Schema(connections[DEFAULT_DB_ALIAS])
        files.check_pages(schema.connection)
        if not schema.is_newer:
            schema.check_tables()


def refuse_if_gone() -> None:
    """Raise `CommandError` if there are backups of an SQLite database that is no longer there."""
    if connection.vendor != "sqlite" or not series.newest_first():
        return
    live = taking.live_file()
    if not live.exists():
        raise _refusal("is missing")
    # Its size comes first, since SQLite discards the journal of an empty file that it opens.
    if not live.stat().st_size or taking.is_unused():
        raise _refusal("is empty")


@contextmanager
def explained() -> Iterator[None]:
    """Re-raise an error that means damage as a `CommandError` that says what to do."""
    try:
        yield
    except FAILURES as error:
        if is_damage(error):
            raise _refusal(f"is damaged ({reason(error)})") from error
        raise


def _refusal(problem: str) -> CommandError:
    opening = f"{taking.database_label()} {problem}."
    advice = "Bring back a backup with the restore command."
    if connection.vendor != "sqlite":
        return CommandError(f"{opening} {advice}")
    afresh = f"To start afresh instead, with no tables, rename the folder {settings.DATA_DIR}"
    if not (latest := series.latest()):
        return CommandError(f"{opening} {series.folder()} has no whole backup. {advice} {afresh}")
    return CommandError(
        f"{opening}\nThe latest backup is from {series.taken_at(latest):%Y-%m-%d %H:%M} UTC. "
        "With Sixfold stopped, this brings it back, and keeps what is here now:\n\n"
        f"    {_restore_command(latest)}\n\n{afresh}"
    )


def _restore_command(backup: Path) -> str:
    """The command as this host would type it, in PowerShell or a Unix shell."""
    program = Path(sys.argv[0]).absolute()
    python = [sys.executable] if program.suffix == ".py" else []
    words = [*python, str(program), "restore", str(backup)]
    is_chosen = os.environ.get("SIXFOLD_DATA_DIR")
    if sys.platform == "win32":
        folder, *words = (_in_powershell(word) for word in (str(settings.DATA_DIR), *words))
        return " ".join([f"$env:SIXFOLD_DATA_DIR = {folder}; &" if is_chosen else "&", *words])
    variable = f"SIXFOLD_DATA_DIR={shlex.quote(str(settings.DATA_DIR))} " if is_chosen else ""
    return variable + shlex.join(words)


def _in_powershell(word: str) -> str:
    return "'" + re.sub("['‘’]", r"\g<0>\g<0>", word) + "'"
