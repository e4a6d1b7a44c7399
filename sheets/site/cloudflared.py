"""A quick tunnel, made by the host's own `cloudflared`."""

import logging
import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Self

from django.conf import settings
from django.core.management import CommandError

from sheets.site import tunnel_keeper

logger = logging.getLogger(__name__)

NOTICE_SECONDS = 8
START_SECONDS = 60

ADDRESS = re.compile(r"\|\s+(https://[\w.:-]+)\s+\|")
"""The address has a line of a box to itself. Other lines quote other addresses."""
CONNECTED = re.compile(r"\bRegistered tunnel connection|\bConnection \S+ registered")
RETRYING = "Retrying connection in up to"
LOG_LINE = re.compile(r"(?:\S+ (?P<level>DBG|INF|WRN|ERR|FTL) )?(?P<words>.*)")

MISSING = """--online needs Cloudflare's free program cloudflared, which is not on the PATH.
  Windows: winget install --id Cloudflare.cloudflared
  macOS:   brew install cloudflared
  Linux:   https://github.com/cloudflare/cloudflared/releases
Then run this again in a new terminal. It needs no account."""


class QuickTunnel:
    """cloudflared, carrying requests to a local port until the `with` block or Sixfold ends.

    `on_loss` is called from a thread, with the cause, if it ends by itself after connecting.
    """

    def __init__(self, port: int, on_loss: Callable[[str], None]) -> None:
        self.on_loss = on_loss
        self.address = self.complaint = ""
        self.has_connected = self.is_retrying = self.is_stopping = False
        self.settled = threading.Event()
        """Set once it has connected or ended."""
        self.keeper = _start(port)
        self.reader = threading.Thread(target=self.read_log, name="cloudflared", daemon=True)
        self.reader.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.is_stopping = True
        assert self.keeper.stdin
        self.keeper.stdin.close()
        self.reader.join(5)

    def wait_for_address(self, say: Callable[[str], None]) -> str:
        say("Asking cloudflared for a public address.")
        if not self.settled.wait(NOTICE_SECONDS):
            say(f"It is slow. Sixfold waits up to {START_SECONDS} seconds.")
        has_settled = self.settled.wait(START_SECONDS - NOTICE_SECONDS)
        if self.has_connected:
            return self.address
        if has_settled:
            failure = "stopped before it had connected"
        elif self.address:
            failure = "got an address, but could not connect. A firewall may block port 7844"
        else:
            failure = f"gave no address in {START_SECONDS} seconds"
        raise CommandError(
            f"cloudflared {failure}. Check the internet connection and try again.{self.last_words}"
        )

    @property
    def last_words(self) -> str:
        return f"\nIts last complaint: {self.complaint}" if self.complaint else ""

    def read_log(self) -> None:
        """Read to the end, or a full pipe would stall it. None is shown: it can quote invites."""
        assert self.keeper.stdout
        with self.keeper.stdout as log:
            for line in log:
                self.note(line.strip())
        self.keeper.wait()
        self.settled.set()
        if self.has_connected and not self.is_stopping:
            self.on_loss(self.last_words)

    def note(self, line: str) -> None:
        if not self.address and (found := ADDRESS.search(line)):
            self.address = found[1]
        elif self.address and CONNECTED.search(line):
            if self.is_retrying:
                logger.warning("cloudflared has connected again, at the same address.")
            self.has_connected, self.is_retrying, self.complaint = True, False, ""
            self.settled.set()
        elif RETRYING in line and self.has_connected and not self.is_retrying:
            self.is_retrying = True
            logger.warning(
                "cloudflared has lost its connection, so players cannot reach this server. It "
                "keeps trying. If the internet works and this lasts, restart Sixfold."
            )
        elif line and (entry := LOG_LINE.match(line)) and entry["level"] in (None, "ERR", "FTL"):
            # What concerns one request says nothing of the tunnel, and quotes its address.
            self.complaint = self.complaint if "ingressRule=" in line else entry["words"]


def _start(port: int) -> subprocess.Popen[str]:
    program = shutil.which("cloudflared")
    if program is None:
        raise CommandError(MISSING)
    # Otherwise it reads the user's own file, whose rules would answer in Sixfold's place.
    config = settings.DATA_DIR / "cloudflared.yml"
    config.write_text("no-autoupdate: true\n", encoding="utf-8")
    command = [program, "tunnel", "--config", str(config), "--url", f"http://127.0.0.1:{port}"]
    return subprocess.Popen(
        [sys.executable, "-I", tunnel_keeper.__file__, *command],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        # TUNNEL_* variables configure it as that file does.
        env={k: v for k, v in os.environ.items() if not k.startswith(("TUNNEL_", "SIXFOLD_"))},
        # Ctrl-C must reach only Sixfold, or the tunnel's end would look like a fault.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
