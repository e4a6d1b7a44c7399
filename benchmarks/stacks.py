"""The servers under measurement."""

import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import httpx

from tests.programs import Program, free_port
from tests.server import ROOT, SQLITE, Server, environment, manage

REDIS = Program("redis-server", "redis-server")
RAISED_LIMITS = {"SIXFOLD_RATE_FACTOR": "1000"}


@dataclass(frozen=True)
class Stack:
    port: int
    pid: int
    websockets: bool = False

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"


@contextmanager
def product(data_dir, *args, **variables):
    with Server(data_dir, *args, **SQLITE | RAISED_LIMITS | variables) as server:
        yield Stack(server.port, server.process.pid)


@contextmanager
def baseline(data_dir):
    if not (redis := REDIS.install()):
        sys.exit("The baseline needs Redis: install redis-server.")
    redis_port, port = free_port(), free_port()
    manage(data_dir, "migrate", **SQLITE).check_returncode()
    variables = {
        "DJANGO_SETTINGS_MODULE": "benchmarks.baseline.settings",
        "REDIS_URL": f"redis://127.0.0.1:{redis_port}",
    }
    env = environment(data_dir, **SQLITE | RAISED_LIMITS | variables)
    # The load's listeners answer no pings, and daphne's access log is off as the product's is.
    daphne = ["-m", "daphne", "-v0", "--ping-interval=3600", "-b", "127.0.0.1", "-p", port]
    with ExitStack() as running:
        redis_options = ["--port", redis_port, "--bind", "127.0.0.1", "--save", ""]
        # Debian's redis-server is a link to another program, which goes by the name it runs as.
        running.enter_context(_process(["redis-server", *redis_options], executable=redis))
        command = [sys.executable, *daphne, "benchmarks.baseline.asgi:application"]
        stack = Stack(port, running.enter_context(_process(command, env=env)).pid, websockets=True)
        _wait_for(stack)
        yield stack


@contextmanager
def _process(command, **options):
    process = subprocess.Popen(
        list(map(str, command)), cwd=ROOT, stdout=subprocess.DEVNULL, **options
    )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def _wait_for(stack):
    for _ in range(300):
        try:
            return httpx.get(f"{stack.url}/healthz", trust_env=False).raise_for_status()
        except httpx.TransportError:
            time.sleep(0.1)
    sys.exit("The baseline did not start.")
