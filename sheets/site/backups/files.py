"""The backup file: opening one as a database, marking it as ours, and checking it."""

import os
import sqlite3
import sys
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper

from sheets.site.failures import Damaged

ALIAS = "backup"
MARK = b"6fld"
SCRATCH_PREFIX = ".sixfold-"

# Places in the header of an SQLite file.
HEADER_BYTES = 100
WRITE_VERSION, USER_VERSION, APPLICATION_ID = slice(18, 19), slice(60, 64), slice(68, 72)
SQLITE, WITHOUT_WAL = b"SQLite format 3\0", b"\1"


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    """A private temporary file in `folder`, which is deleted on exit unless it was published."""
    with TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=folder) as scratch:
        path = Path(scratch, "scratch.sqlite3")
        path.touch(mode=0o600)
        yield path


def publish(path: Path, target: Path) -> None:
    """Rename a file over `target` atomically, so that a power cut leaves one of them whole."""
    _fsync(path)
    path.replace(target)
    with suppress(OSError):  # Windows cannot open a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _fsync(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":  # There, `fsync` stops at the drive's cache.
            import fcntl

            with suppress(OSError):  # Network drives lack it.
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """Open a scratch file as a Django database connection, under the alias `backup`."""
    options = {"init_command": "PRAGMA journal_mode=DELETE; PRAGMA synchronous=OFF"}
    wanted = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path), "OPTIONS": options}
    configured = connections.configure_settings({DEFAULT_DB_ALIAS: wanted})[DEFAULT_DB_ALIAS]
    connections[ALIAS] = database = DatabaseWrapper(configured, ALIAS)
    try:
        # Django would leave open a file that it cannot read, and Windows could not delete it.
        with database.wrap_database_errors, closing(sqlite3.connect(path)) as probe:
            probe.execute("SELECT count(*) FROM sqlite_master")
        yield database
    finally:
        database.close()
        del connections[ALIAS]


def read_only(path: Path) -> sqlite3.Connection:
    address = f"file://{quote('/' + path.resolve().as_posix().removeprefix('/'))}?mode=ro"
    return sqlite3.connect(address, uri=True)


@contextmanager
def as_default(database: BaseDatabaseWrapper) -> Iterator[None]:
    """Make `database` the default connection, to keep data migrations off the live one."""
    live = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = database
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = live


def check_pages(database: BaseDatabaseWrapper) -> None:
    """Run SQLite's integrity check, and raise `Damaged` if it finds a fault."""
    with database.cursor() as cursor:
        (verdict,) = cursor.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Damaged(verdict.splitlines()[-1])


def seal(path: Path) -> None:
    """Mark a file as a backup and record its checksum, since SQLite misses changed text."""
    _write_header(path, MARK, _checksum(path))


def unseal(path: Path) -> None:
    """Remove the mark and the checksum, so that the file is an ordinary database again."""
    _write_header(path, bytes(4), bytes(4))


def is_sqlite(path: Path) -> bool:
    return _header(path).startswith(SQLITE)


def is_backup(path: Path) -> bool:
    """Whether the file is a backup.

    A backup that someone has since used as a live database is in WAL mode, and does not count.
    """
    header = _header(path)
    marks = header[: len(SQLITE)], header[APPLICATION_ID], header[WRITE_VERSION]
    return marks == (SQLITE, MARK, WITHOUT_WAL)


def is_altered(path: Path) -> bool:
    """Whether the file is a backup that no longer matches its checksum."""
    recorded = _header(path)[USER_VERSION]
    return is_backup(path) and any(recorded) and recorded != _checksum(path)


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(HEADER_BYTES)


def _write_header(path: Path, mark: bytes, checksum: bytes) -> None:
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
