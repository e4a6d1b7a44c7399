"""Turning database and file errors into one-line messages for the command line."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django import db
from django.core.management import CommandError

FAILURES = (db.Error, sqlite3.Error, OSError, UnicodeDecodeError)
UNCODED_DAMAGE = ("unsupported file format", "Could not decode to UTF-8")
"""How the messages start for damage to an SQLite file that has no error code of its own."""


class Damaged(db.DatabaseError):
    """A database opens, but does not hold what it should."""


def is_damage(error: BaseException) -> bool:
    """Whether the error means corrupt data, and not a full disk, a lock or a lost connection."""
    cause = error.__cause__ or error
    return (
        isinstance(error, Damaged | db.IntegrityError | UnicodeDecodeError)
        or getattr(cause, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
        or str(cause).startswith(UNCODED_DAMAGE)
        or getattr(cause, "sqlstate", "") in ("XX001", "XX002")  # Corrupt data, corrupt index.
    )


def reason(error: BaseException) -> str:
    """The first line of an error's message."""
    message = getattr(error, "strerror", None) or str(error).strip() or type(error).__name__
    return " ".join(message.splitlines()[0].split())


@contextmanager
def as_command_error(failure: str, *, if_damaged: str) -> Iterator[None]:
    """Re-raise database and file errors as `CommandError`.

    The message is `if_damaged` for corrupt data and `failure` otherwise. In both, `{reason}` is
    replaced with the original error's words.
    """
    try:
        yield
    except FAILURES as error:
        message = if_damaged if is_damage(error) else failure
        raise CommandError(message.replace("{reason}", reason(error))) from error
