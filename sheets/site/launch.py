"""Worker processes. Each imports this module before Django is set up, so it imports no models."""

import multiprocessing
import multiprocessing.connection
import signal
import socket
import threading
import time
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any

import django
from django.conf import settings

Overrides = dict[str, Any]
"""Settings that `serve` works out at startup, and passes on to each worker."""


def apply_overrides(overrides: Overrides) -> None:
    for name, value in overrides.items():
        setattr(settings, name, value)


def _run_worker(sockets: list[socket.socket], overrides: Overrides) -> None:
    apply_overrides(overrides)
    django.setup()
    from sheets.site import server

    threading.Thread(target=_stop_with_parent, daemon=True).start()
    server.serve(*sockets)


def _stop_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)


def supervise(count: int, sockets: list[socket.socket], overrides: Overrides) -> None:
    """Run workers that share the listening sockets, and replace any that dies."""

    def start() -> BaseProcess:
        context = multiprocessing.get_context("spawn")
        worker = context.Process(target=_run_worker, args=(sockets, overrides))
        worker.start()
        return worker

    workers = [start() for _ in range(count)]
    with suppress(KeyboardInterrupt):
        while multiprocessing.connection.wait([worker.sentinel for worker in workers]):
            time.sleep(1)
            workers = [worker if worker.is_alive() else start() for worker in workers]
    for worker in workers:
        worker.terminate()
    for worker in workers:
        worker.join()
