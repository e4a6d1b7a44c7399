"""The ways in which the data of a release reaches today's code."""

import gzip
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS
from django.db.utils import ConnectionHandler

from sheets.site import hosting
from sheets.site.backups import files, rows
from sheets.site.schema import Schema

RELEASE = Path(__file__).parent / "028eb04"


def unpack(name, folder):
    path = folder / name
    path.write_bytes(gzip.decompress((RELEASE / f"{name}.gz").read_bytes()))
    return path


def connection_to(installation):
    url = installation.url
    database = hosting.postgresql(url) if url else hosting.sqlite(installation.file)
    return ConnectionHandler({DEFAULT_DB_ALIAS: database})[DEFAULT_DB_ALIAS]


@contextmanager
def using(installation):
    """Send this process's queries to the installation's database."""
    with closing(connection_to(installation)) as database, files.as_default(database):
        yield database


def served(installation):
    """Put the release's database in place, still at its last migration, and start the server."""
    stored = unpack("sixfold.sqlite3", installation.folder)
    if installation.url:
        with using(installation) as database, files.opened(stored) as source:
            Schema(database).migrate(like=Schema(source))
            rows.copy(Schema(source), database)
        stored.unlink()
    assert installation.sql("SELECT name FROM django_migrations") == [("0001_initial",)]
    assert installation.sql("SELECT id FROM sheets_webhook WHERE NOT stopped") == []
    with installation.server():
        pass


def restored(installation):
    backup = unpack("backup", installation.folder)
    assert "Restored 2 tables" in installation.run("restore", backup)
