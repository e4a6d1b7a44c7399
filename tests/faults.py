"""Things that go wrong with a running server's SQLite database."""

import sqlite3
from contextlib import closing, contextmanager


def database_of(server):
    return closing(sqlite3.connect(server.data_dir / "sixfold.sqlite3", isolation_level=None))


def contents(server):
    """Every row but presence, which changes by itself."""
    with database_of(server) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return [row for row in database.iterdump() if "sheets_presence" not in row]


@contextmanager
def locked(server):
    with database_of(server) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def out_of_room(server):
    """Its log of writes can grow by less than a change needs, so the next breaks off half way."""
    import resource

    pid, limit = server.process.pid, resource.RLIMIT_FSIZE
    size = (server.data_dir / "sixfold.sqlite3-wal").stat().st_size
    usual = resource.prlimit(pid, limit)
    resource.prlimit(pid, limit, (size + 6000, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(pid, limit, usual)


def with_little_room():
    """For a new process: it can write no file as large as a database."""
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
