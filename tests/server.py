"""The real server, in a process of its own, on loopback."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import httpx

from tests.postgres import new_database

ROOT = Path(__file__).parent.parent
LAN_NAME = "table.test"
"""Stands in for this computer's address on a home network. Tests map it to loopback."""
SQLITE = {"SIXFOLD_DATABASE_URL": ""}
"""The variables for a server that must use SQLite, whatever the suite runs on."""


@cache
def database_beside(data_dir):
    """When the suite runs on PostgreSQL, each data folder has a database of its own there."""
    url = os.environ.get("SIXFOLD_DATABASE_URL", "")
    return url and new_database(url)


def environment(data_dir, **variables):
    if "SIXFOLD_DATABASE_URL" not in variables:
        variables["SIXFOLD_DATABASE_URL"] = database_beside(str(data_dir))
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("SIXFOLD_", "DJANGO_"))}
    variables.setdefault("SIXFOLD_BACKUP_MINUTES", "0")  # Or each stop would wait for a backup.
    return {**inherited, "SIXFOLD_DATA_DIR": str(data_dir), "PYTHONUTF8": "1", **variables}


def manage(data_dir, *args, prepare=None, **variables):
    """Run a command to its end."""
    return subprocess.run(
        [sys.executable, "manage.py", *map(str, args)],
        cwd=ROOT,
        env=environment(data_dir, **variables),
        capture_output=True,
        text=True,
        timeout=60,
        preexec_fn=prepare,
    )


class Server:
    program = ("manage.py",)

    def __init__(self, data_dir, *args, **variables):
        self.data_dir, self.args, self.variables = Path(data_dir), args, variables
        self.port = 0
        self.process = None
        self.output_file = self.data_dir.with_name(f"{self.data_dir.name}-{id(self)}.log")

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return self.output_file.read_text()

    def command(self):
        return ["serve", "--port", str(self.port), *self.args]

    def start(self):
        """Start, on the same port as before if it has run already."""
        with self.output_file.open("w") as output:
            self.process = subprocess.Popen(
                [sys.executable, *self.program, *self.command()],
                cwd=ROOT,
                env=environment(self.data_dir, **self.variables),
                stdout=output,
                stderr=subprocess.STDOUT,
                process_group=0,
                # A shell ignores Ctrl-C for its background jobs, and their children inherit that.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
            )
        deadline = time.monotonic() + 60
        while not (found := re.search(r"http://127\.0\.0\.1:(\d+)", self.output)):
            assert self.process.poll() is None, self.output
            assert time.monotonic() < deadline, self.output
            time.sleep(0.05)
        self.port = int(found[1])
        httpx.get(f"{self.url}/healthz", timeout=30, trust_env=False)
        return self

    def stop(self, how=signal.SIGINT):
        if self.process.poll() is None:
            self.process.send_signal(how)
        try:
            return self.process.wait(10)
        finally:
            self.process.kill()

    @contextmanager
    def stopped(self, how=signal.SIGINT):
        self.stop(how)
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def frozen(self):
        """Connections stay open, and nothing comes down them."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    __enter__ = start

    def __exit__(self, *exception):
        self.stop()
