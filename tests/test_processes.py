"""Several processes on one PostgreSQL."""

import os
import signal
import subprocess
from contextlib import ExitStack

import httpx
import psycopg
import pytest

from tests.server import SQLITE, Server, manage
from tests.tuned import Tuned
from tests.visitor import Visitor, eventually

pytestmark = pytest.mark.slow

TAPS = 10


@pytest.fixture(scope="module")
def shared(postgres):
    return {"SIXFOLD_DATABASE_URL": postgres.new_database(), "SIXFOLD_SECRET_KEY": "shared" * 9}


@pytest.fixture(scope="module")
def pair(tmp_path_factory, shared):
    folder = tmp_path_factory.mktemp("pair")
    tuning = {"limits.STREAMS_PER_SEAT": 2, "limits.WRITES_PER_SEAT": [TAPS, 86_400, "taps"]}
    with Tuned(folder / "a", tuning, **shared) as a, Tuned(folder / "b", tuning, **shared) as b:
        yield a, b


def test_a_seat_is_here_on_every_process_until_its_last_page_closes(pair):
    a, b = pair
    with Visitor(a) as gm:
        assert "· away" in gm.attendance(b)
        with gm.listening(a):
            eventually(lambda: "· here" in gm.attendance(b))
        eventually(lambda: "· away" in gm.attendance(b))


def test_a_seat_has_one_allowance_of_taps_however_many_processes_it_uses(pair):
    with Visitor(pair[0]) as gm:
        answers = [gm.roll(via).status_code for via in pair * TAPS]
    assert answers == [200] * (TAPS - 1) + [429] * (TAPS + 1)  # Picking a character took one.


def test_a_seat_has_one_allowance_of_streams_however_many_processes_it_uses(pair):
    a, b = pair
    with Visitor(a) as gm:
        with gm.listening(a), gm.listening(b):
            eventually(lambda: not gm.may_listen(a) and not gm.may_listen(b))
            refusal = gm.client.get(gm.stream)
            assert (refusal.status_code, "too many pages" in refusal.text) == (429, True)
        eventually(lambda: gm.may_listen(a) and gm.may_listen(b))


def test_a_tap_sent_again_to_another_process_acts_once(pair):
    with Visitor(pair[0]) as gm:
        assert [gm.roll(via, "the-same-tap").status_code for via in pair] == [200, 200]
        assert gm.client.get(f"{gm.table}log/?before=99").text.count('class="verdict') == 1


def is_listened_to(url):
    with psycopg.connect(url) as connection:
        listening = "datname = current_database() AND query LIKE 'LISTEN%' AND state = 'idle'"
        return connection.execute(f"SELECT 1 FROM pg_stat_activity WHERE {listening}").rowcount == 2


def test_notify_alone_wakes_another_process_also_after_the_database_restarts(tmp_path, postgres):
    url = postgres.new_database()
    no_polling = {"live.poller.POLL_SECONDS": 3600}
    with ExitStack() as stack:
        a, b = (
            stack.enter_context(Tuned(tmp_path / name, no_polling, SIXFOLD_DATABASE_URL=url))
            for name in "ab"
        )
        gm = stack.enter_context(Visitor(a))
        stream = stack.enter_context(gm.listening(b))
        for text in ("Before", "After"):
            eventually(lambda: is_listened_to(url))
            gm.post(f"{gm.table}log/note/", text=text).raise_for_status()
            stream.hear(text)
            if text == "Before":
                postgres.restart()


def test_while_the_database_is_down_taps_and_the_health_check_say_so(pair, postgres):
    with Visitor(pair[0]) as gm:
        with postgres.stopped():
            refusal = gm.roll()
            assert (refusal.status_code, "unreachable" in refusal.text) == (503, True)
            assert gm.client.get("/healthz").status_code == 503
        assert [gm.roll(via).status_code for via in pair * 4] == [200] * 8


def processes(*selection):
    """The command of each living process, by its id."""
    listed = subprocess.run(["pgrep", "-a", *map(str, selection)], capture_output=True, text=True)
    lines = (line.split(maxsplit=1) for line in listed.stdout.splitlines())
    return {int(pid): command for pid, command in lines if "<defunct>" not in command}


def family(server):
    return processes("-g", server.process.pid)


def workers(server):
    return {pid for pid, command in family(server).items() if "spawn_main" in command}


@pytest.fixture
def two_workers(tmp_path, shared):
    with Server(tmp_path / "data", "--workers", "2", **shared) as server:
        yield server


def test_each_worker_serves_and_one_that_dies_is_replaced(two_workers):
    original = workers(two_workers)
    assert len(original) == 2
    for pid in original:
        os.kill(pid, signal.SIGKILL)
        eventually(lambda pid=pid: len(workers(two_workers) - {pid}) == 2)
        with Visitor(two_workers) as gm, gm.listening() as stream:
            assert gm.roll().status_code == 200
            stream.hear("Die showing")


def test_ctrl_c_stops_every_worker_without_complaint(two_workers):
    greeting = two_workers.output
    with Visitor(two_workers) as gm, gm.listening() as stream:
        os.killpg(two_workers.process.pid, signal.SIGINT)  # A terminal tells the whole group.
        assert two_workers.process.wait(20) == 0
        list(stream.lines)  # A stream that was cut short would raise.
    eventually(lambda: not family(two_workers))
    assert two_workers.output == greeting


def test_workers_do_not_outlive_a_killed_parent(two_workers):
    assert workers(two_workers)
    two_workers.stop(signal.SIGKILL)
    eventually(lambda: not family(two_workers))
    with pytest.raises(httpx.ConnectError):
        httpx.get(two_workers.url, trust_env=False)


def test_several_workers_on_sqlite_are_refused(tmp_path):
    finished = manage(tmp_path, "serve", "--port", 0, "--workers", 2, **SQLITE)
    assert (finished.returncode, "need PostgreSQL" in finished.stderr) == (1, True)
