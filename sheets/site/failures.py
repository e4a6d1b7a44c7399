"""What goes wrong with a database or a file, said in one line."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django import db
from django.core.management import CommandError

FAILURES = (db.Error, sqlite3.Error, OSError)


class Damaged(db.DatabaseError):
    """A database opens, but does not hold what it should."""


def is_damage(error: BaseException) -> bool:
    """As opposed to a full disk, a lock or a lost connection, which say nothing of the contents."""
    cause = error.__cause__ or error
    return (
        isinstance(error, Damaged | db.IntegrityError)
        or getattr(cause, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
        or getattr(cause, "sqlstate", "") in ("XX001", "XX002")  # Corrupt data, corrupt index.
    )


def reason(error: BaseException) -> str:
    said = getattr(error, "strerror", None) or str(error).strip() or type(error).__name__
    return " ".join(said.splitlines()[0].split())


@contextmanager
def explained(failure: str, *, if_damaged: str) -> Iterator[None]:
    """Each message has `{reason}` where the database's or the system's own words go."""
    try:
        yield
    except FAILURES as error:
        message = if_damaged if is_damage(error) else failure
        raise CommandError(message.replace("{reason}", reason(error))) from error
