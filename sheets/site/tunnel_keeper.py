"""Runs the command in its arguments until its own standard input closes.

The system closes that pipe however Sixfold ends, so not even `kill -9` leaves a tunnel open.
This file is run by its path, as the leader of a process group, and imports nothing of Sixfold's.
"""

import os
import signal
import subprocess
import sys
import threading


def _kill_when_abandoned(program: subprocess.Popen[bytes]) -> None:
    os.read(0, 1)
    # Asked politely, cloudflared waits half a minute for its requests. It has nothing to save.
    if sys.platform == "win32":
        program.kill()
    else:
        os.killpg(os.getpid(), signal.SIGKILL)  # The program may be a script around the real one.


if __name__ == "__main__":
    try:
        kept = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(f"{sys.argv[1]} cannot be run: {error.strerror}")
    threading.Thread(target=_kill_when_abandoned, args=[kept], daemon=True).start()
    sys.exit(kept.wait())
