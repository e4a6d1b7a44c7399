"""Break real servers on loopback, and report what was lost. Linux only.

python -m benchmarks.faults [kills] [kills-postgres] [disk] [lock] [slow]
"""

import random
import resource
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from statistics import median

import httpx
import psutil
import psycopg

from sheets import limits
from tests import postgres
from tests.faults import contents, database_of, locked, out_of_room
from tests.server import SQLITE, Server
from tests.visitor import Visitor, connect, head, new_key

KILLS = 20
ROLLERS = 8
UNLIMITED = {"SIXFOLD_RATE_FACTOR": "1000"}
ROLLS = "SELECT tap FROM sheets_event WHERE kind = 'roll'"
MISNUMBERED = """SELECT id FROM sheets_table t WHERE (last_event, last_event) <>
    (SELECT count(*), max(number) FROM sheets_event WHERE table_id = t.id)"""


def keep_rolling(visitor, stop):
    """The keys acknowledged. Half the unanswered taps are sent again, as a browser would."""
    acknowledged, key, deadline = [], new_key(), time.monotonic() + 300
    while not stop.is_set() and time.monotonic() < deadline:
        try:
            visitor.roll(key=key).raise_for_status()
            acknowledged.append(key)
            key = new_key()
        except httpx.TransportError:
            key = random.choice([key, new_key()])
            time.sleep(0.1)
    return acknowledged


def kill_under_load(server):
    stop = threading.Event()
    with server, ExitStack() as stack, ThreadPoolExecutor(ROLLERS) as pool:
        visitors = [stack.enter_context(Visitor(server)) for _ in range(ROLLERS)]
        rolling = [pool.submit(keep_rolling, visitor, stop) for visitor in visitors]
        try:
            for _ in range(KILLS):
                time.sleep(random.uniform(0.3, 1))
                server.stop(signal.SIGKILL)
                server.start()
        finally:
            stop.set()
        return [key for roller in rolling for key in roller.result()]


def audit(acknowledged, database):
    stored = Counter(tap.split("/")[1] for (tap,) in database.execute(ROLLS))
    lost, twice = set(acknowledged) - set(stored), stored.total() - len(stored)
    print(
        f"{KILLS} kills: {len(acknowledged)} rolls acknowledged, {len(lost)} lost, {twice} twice, "
        f"{len(set(stored) - set(acknowledged))} saved but never answered"
    )
    assert acknowledged
    assert (lost, twice, database.execute(MISNUMBERED).fetchall()) == (set(), 0, [])


def kills(folder):
    server = Server(folder / "data", **SQLITE, **UNLIMITED)
    acknowledged = kill_under_load(server)
    with database_of(server) as database:
        audit(acknowledged, database)
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []
    print("The integrity and foreign key checks pass")


def kills_postgres(folder):
    with postgres.temporary() as running:
        url = running.new_database()
        server = Server(folder / "data", SIXFOLD_DATABASE_URL=url, **UNLIMITED)
        acknowledged = kill_under_load(server)
        with psycopg.connect(url) as database:
            audit(acknowledged, database)


def refusal_and_recovery(server, fault):
    with server, Visitor(server) as gm:
        before = contents(server)
        with fault(server):
            answer = gm.roll()
            assert answer.status_code == 503
            assert gm.client.get(gm.sheet).status_code == 200
        assert contents(server) == before
        gm.roll().raise_for_status()
    print(f"503 in {answer.elapsed.total_seconds() * 1000:.0f} ms: {answer.text}")
    print("Pages still load, no row has changed, and the next roll works without a restart")


@contextmanager
def filled(server):
    filler = server.data_dir / "filler"
    with suppress(OSError):
        filler.write_bytes(bytes(16_000_000))
    yield
    filler.unlink()


def disk(folder):
    data = folder / "data"
    data.mkdir()
    mounted = subprocess.call(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", data]) == 0
    print("On a full 8 MB tmpfs" if mounted else "With RLIMIT_FSIZE")
    try:
        refusal_and_recovery(Server(data, **SQLITE), filled if mounted else out_of_room)
    finally:
        if mounted:
            subprocess.run(["umount", data], check=True)


def lock(folder):
    refusal_and_recovery(Server(folder / "data", **SQLITE), locked)


def slow(folder):
    """Three waves against the real deadlines. Each is left open until the server ends it."""
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, 4096))
    server = Server(folder / "data", **SQLITE, **UNLIMITED)
    with server, Visitor(server) as gm:
        process = psutil.Process(server.process.pid)

        def report(when, rolls):
            times = [gm.roll().raise_for_status().elapsed.total_seconds() for _ in range(rolls)]
            memory = process.memory_info().rss / 1e6
            print(f"{when}: {memory:.0f} MB, {clients()} open, roll {median(times) * 1000:.1f} ms")

        def clients():
            return sum(bool(connection.raddr) for connection in process.net_connections())

        report("At rest", 100)
        at_rest = clients()
        starts = (
            [b"GET / HTTP/1.1\r\nSlow: "] * 500
            + [head("POST /", "Content-Length: 100") + b"half"] * 400
            + [head("POST /", "Content-Length: 2000000") + bytes(1_900_000)] * 100
            + [gm.stream_request()] * 30
        )
        for wave in range(1, 4):
            with ExitStack() as stack:
                for start in starts:
                    stack.enter_context(connect(server, start))
                report(f"Wave {wave}, {len(starts)} slow clients", 300)
                report("  with the streams backed up", 1200)
                time.sleep(limits.IDLE_SECONDS + 2)  # A refused upload's connection idles.
                report("  after the deadlines", 20)
                assert clients() == at_rest


if __name__ == "__main__":
    trials = {f.__name__.replace("_", "-"): f for f in (kills, kills_postgres, disk, lock, slow)}
    for name in sys.argv[1:] or trials:
        print(f"\n== {name}")
        with tempfile.TemporaryDirectory(prefix="sixfold-faults-") as scratch:
            trials[name](Path(scratch))
