"""The backup file: opening one as a database, marking it as ours, and checking it."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper

from sheets.site.failures import Damaged

ALIAS = "backup"
MARK = b"6fld"

# Places in the header of an SQLite file.
HEADER_BYTES = 100
WRITE_VERSION, USER_VERSION, APPLICATION_ID = slice(18, 19), slice(60, 64), slice(68, 72)
SQLITE, WITHOUT_WAL = b"SQLite format 3\0", b"\1"


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    """An empty, private file that can be renamed into the folder, and otherwise disappears."""
    with TemporaryDirectory(prefix=".sixfold-", dir=folder) as scratch:
        path = Path(scratch, "draft.sqlite3")
        path.touch(mode=0o600)
        yield path


def publish(path: Path, target: Path) -> None:
    """Even after a power cut, the target is the whole old file or the whole new one."""
    flush(path)
    path.replace(target)
    with suppress(OSError):  # Windows cannot open a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A draft as a Django database."""
    options = {"init_command": "PRAGMA journal_mode=DELETE; PRAGMA synchronous=OFF"}
    wanted = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path), "OPTIONS": options}
    configured = connections.configure_settings({DEFAULT_DB_ALIAS: wanted})[DEFAULT_DB_ALIAS]
    connections[ALIAS] = database = DatabaseWrapper(configured, ALIAS)
    try:
        yield database
    finally:
        database.close()
        del connections[ALIAS]


@contextmanager
def as_default(database: BaseDatabaseWrapper) -> Iterator[None]:
    """So that a data migration that names no database cannot reach the live one."""
    live = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = database
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = live


def check_pages(database: BaseDatabaseWrapper, check: str = "integrity_check") -> None:
    with database.cursor() as cursor:
        (verdict,) = cursor.execute(f"PRAGMA {check}(1)").fetchone()
    if verdict != "ok":
        raise Damaged(verdict.splitlines()[-1])


def seal(path: Path) -> None:
    """Mark a file as a backup, with a checksum: SQLite cannot tell a changed letter by itself."""
    _stamp(path, MARK, _checksum(path))


def unseal(path: Path) -> None:
    _stamp(path, bytes(4), bytes(4))


def is_sqlite(path: Path) -> bool:
    return _header(path).startswith(SQLITE)


def is_backup(path: Path) -> bool:
    """One that was put to work by hand is in WAL mode, and no longer counts."""
    header = _header(path)
    marks = header[: len(SQLITE)], header[APPLICATION_ID], header[WRITE_VERSION]
    return marks == (SQLITE, MARK, WITHOUT_WAL)


def is_altered(path: Path) -> bool:
    promised = _header(path)[USER_VERSION]
    return is_backup(path) and any(promised) and promised != _checksum(path)


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(HEADER_BYTES)


def _stamp(path: Path, mark: bytes, checksum: bytes) -> None:
    header = bytearray(_header(path))
    header[APPLICATION_ID], header[USER_VERSION] = mark, checksum
    with path.open("r+b") as file:
        file.write(header)


def _checksum(path: Path) -> bytes:
    checksum = 0
    with path.open("rb") as file:
        file.seek(HEADER_BYTES)
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum.to_bytes(4)
