"""Backing up and restoring a very long log, on both databases."""

import subprocess
import sys
from time import perf_counter, sleep

import psutil

from benchmarks.campaigns import played
from benchmarks.stacks import product
from tests import postgres
from tests.server import ROOT, environment


def command(data_dir, database_url, *args):
    """The seconds and the peak megabytes that a command takes."""
    variables, started = environment(data_dir, SIXFOLD_DATABASE_URL=database_url), perf_counter()
    process = psutil.Popen(
        [sys.executable, ROOT / "manage.py", *args], env=variables, stdout=subprocess.DEVNULL
    )
    peak = 0
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        sleep(0.01)
    assert process.returncode == 0
    return perf_counter() - started, peak / 1e6


async def long_backups(folder):
    with product(folder / "old") as stack:
        (await played(stack, folder / "old", 100_000)).leave()
    file = folder / "backup"
    with postgres.temporary() as database:
        database.make_durable()
        url = database.new_database()
        for name, data_dir, where, verb in (
            ("Backup of 100,000 entries, SQLite", "old", "", "backup"),
            ("Restore of them, SQLite", "new", "", "restore"),
            ("Restore of them, PostgreSQL", "hosted", url, "restore"),
            ("Backup of them, PostgreSQL", "hosted", url, "backup"),
        ):
            seconds, megabytes = command(folder / data_dir, where, verb, file)
            size = file.stat().st_size / 1e6
            yield name, f"{seconds:.1f} s", f"file {size:.0f} MB, peak memory {megabytes:.0f} MB"
