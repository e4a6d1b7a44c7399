"""A real PostgreSQL on loopback, with its files in a folder of its own.

`python -m tests.postgres COMMAND...` runs a command with SIXFOLD_DATABASE_URL set to one.
"""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.programs import POSTGRESQL, free_port, is_root


class Postgres:
    """As root it runs as the postgres user, so `folder` must be one which that user can reach.

    pytest's own temporary folders are not: `temporary` makes one.
    """

    def __init__(self, folder):
        self.folder = Path(folder)
        self.programs = POSTGRESQL.get().parent
        self.port = free_port()
        self.password = secrets.token_hex(8)
        self.url = self.url_of("postgres")

    def url_of(self, name):
        return f"postgresql://sixfold:{self.password}@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        return new_database(self.url)

    def __enter__(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / "password").write_text(self.password)
        if is_root():
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, "postgres")
        login = ("--username=sixfold", "--pwfile=password", "--auth=scram-sha-256")
        self.run("initdb", *login, "--encoding=UTF8", "--no-locale", "--no-sync")
        with (self.folder / "cluster" / "postgresql.conf").open("a") as settings:
            settings.write(
                f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n"
                "unix_socket_directories = ''\nfsync = off\nmax_connections = 200\n"
            )
        self.start()
        return self

    def __exit__(self, *exception):
        self.run("pg_ctl", "stop", "--mode=immediate")

    def start(self):
        self.run("pg_ctl", "start", "--log=log")

    @contextmanager
    def stopped(self):
        self.run("pg_ctl", "stop", "--mode=fast")
        try:
            yield
        finally:
            self.start()

    def make_durable(self):
        """Tests do without fsync, for speed. A benchmark must not."""
        with self.stopped(), (self.folder / "cluster" / "postgresql.conf").open("a") as settings:
            settings.write("fsync = on\n")

    def restart(self):
        with self.stopped():
            pass

    def run(self, program, *args):
        done = subprocess.run(
            [self.programs / program, *args],
            cwd=self.folder,
            env=os.environ | {"PGDATA": "cluster", "LC_ALL": "C"},
            user="postgres" if is_root() else None,
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def temporary():
    with tempfile.TemporaryDirectory(prefix="sixfold-pg-") as folder, Postgres(folder) as running:
        yield running


def new_database(url):
    """An empty database beside the one at `url`."""
    name = f"sixfold_{secrets.token_hex(6)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{url.rpartition('/')[0]}/{name}"


if __name__ == "__main__":
    if not POSTGRESQL.install():
        sys.exit("PostgreSQL is missing: install postgresql.")
    with temporary() as postgres:
        selected = os.environ | {"SIXFOLD_DATABASE_URL": postgres.new_database()}
        sys.exit(subprocess.call(sys.argv[1:], env=selected))
