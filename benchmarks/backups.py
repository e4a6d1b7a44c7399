"""Time and peak memory of backup and restore: `python -m benchmarks.backups [EVENTS]`."""

import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests import postgres
from tests.server import ROOT, SQLITE, Server, environment
from tests.visitor import Visitor


def play(folder, events):
    """One real roll, repeated until the log is that long."""
    with Server(folder, **SQLITE) as server:
        Visitor(server).roll()
    with closing(sqlite3.connect(folder / "sixfold.sqlite3")) as database, database:
        database.row_factory = sqlite3.Row
        roll = dict(database.execute("SELECT * FROM sheets_event WHERE kind = 'roll'").fetchone())
        database.executemany(
            f"INSERT INTO sheets_event VALUES ({', '.join(f':{name}' for name in roll)})",
            (
                roll | {"id": None, "number": number, "tap": str(number)}
                for number in range(roll["number"] + 1, events + 1)
            ),
        )
        database.execute("UPDATE sheets_table SET last_event = ?", [events])


def measure(label, folder, url, *command):
    variables = environment(folder, SIXFOLD_DATABASE_URL=url)
    started = time.monotonic()
    process = subprocess.Popen(
        [sys.executable, ROOT / "manage.py", *command], env=variables, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    print(f"{label}: {time.monotonic() - started:.1f} s, {usage.ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, postgres.temporary() as running:
        folder, url = Path(scratch), running.new_database()
        file = folder / "backup"
        play(folder / "old", int(sys.argv[1]) if sys.argv[1:] else 100_000)
        measure("Backup from SQLite", folder / "old", "", "backup", file)
        measure("Restore into SQLite", folder / "new", "", "restore", file)
        measure("Restore into PostgreSQL", folder / "hosted", url, "restore", file)
        measure("Backup from PostgreSQL", folder / "hosted", url, "backup", file)
        print(f"The file: {file.stat().st_size / 2**20:.0f} MB")
