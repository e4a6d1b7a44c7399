"""Every way of asking a server to stop, made as orderly as Ctrl-C."""

import ctypes
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from types import FrameType

REQUESTS = [
    signal.Signals[name]
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]
CONSOLE_ENDS = (1, 2, 5, 6)
"""Windows' events for Ctrl-Break, a closed console, logging off and shutting down."""


@contextmanager
def orderly() -> Iterator[None]:
    """Raise `KeyboardInterrupt` at a request to stop. While uvicorn runs, it takes them instead."""
    for request in REQUESTS:
        if request == signal.SIGTERM:
            signal.signal(request, _interrupt)
        elif signal.getsignal(request) != signal.SIG_IGN:  # As it is under `nohup`.
            signal.signal(request, _terminate)
    with _outlasting_the_console():
        yield


def ignore_requests() -> None:
    """Let the process finish stopping. A closing terminal asks twice, and so do people."""
    for request in REQUESTS:
        signal.signal(request, lambda number, frame: None)


def _interrupt(number: int, frame: FrameType | None) -> None:
    ignore_requests()
    raise KeyboardInterrupt


def _terminate(number: int, frame: FrameType | None) -> None:
    signal.raise_signal(signal.SIGTERM)


if sys.platform == "win32":

    @contextmanager
    def _outlasting_the_console() -> Iterator[None]:
        """Once its console closes, a process lasts until its handler returns: 5 s at most."""
        stopped = threading.Event()

        def handle(event: int) -> bool:
            if event in CONSOLE_ENDS:
                signal.raise_signal(signal.SIGTERM)
                stopped.wait()
            return event in CONSOLE_ENDS

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            stopped.set()
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)

else:
    _outlasting_the_console = nullcontext
