"""A data folder and its database, worked through the real commands."""

import json
import sqlite3
from contextlib import closing

import psycopg

from tests.server import Server, manage


class Installation:
    def __init__(self, folder, url=""):
        self.folder, self.url = folder, url
        self.file = folder / "sixfold.sqlite3"

    def manage(self, *args, **variables):
        return manage(self.folder, *args, SIXFOLD_DATABASE_URL=self.url, **variables)

    def run(self, *args, **variables):
        done = self.manage(*args, **variables)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def refusal(self, *args, **options):
        done = self.manage(*args, **options)
        assert done.returncode == 1
        (line,) = (done.stdout + done.stderr).splitlines()
        return line

    def server(self, kind=Server, **variables):
        return kind(self.folder, SIXFOLD_DATABASE_URL=self.url, **variables)

    def rows(self):
        """Everything, as Django's own serialiser sees it."""
        rows = json.loads(self.run("dumpdata"))
        for row in rows:
            row["fields"].get("cast", []).sort()  # Many-to-many rows come in no set order.
        return sorted(rows, key=lambda row: (row["model"], str(row["pk"])))

    def sql(self, statement):
        if not self.url:
            return sql(self.file, statement)
        with psycopg.connect(self.url) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()
