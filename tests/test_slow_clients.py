"""Clients that send too much, send too slowly or never read."""

import time
from contextlib import ExitStack, suppress
from select import select

import psutil
import pytest

from sheets import limits
from sheets.site.gateway import VIEW_THREADS
from tests.tuned import Tuned
from tests.visitor import Visitor, connect, eventually, head

pytestmark = pytest.mark.slow

DEADLINES = ("limits.HEADER_SECONDS", "limits.BODY_SECONDS", "limits.UNREAD_SECONDS")
HALF_A_HEAD = b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nSlow: "
CHUNKED = head("POST /", "Transfer-Encoding: chunked")


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    tuning = dict.fromkeys(DEADLINES, 1) | {"limits.STREAMS_PER_SEAT": 1}
    with Tuned(tmp_path_factory.mktemp("hasty") / "data", tuning) as server:
        yield server
    assert "Traceback" not in server.output


@pytest.fixture(scope="module")
def patient(tmp_path_factory):
    """No deadline passes here, so whatever it refuses, it refuses for size."""
    tuning = dict.fromkeys(DEADLINES, 3600) | {"limits.ARRIVING_BYTES": 2_500_000}
    with Tuned(tmp_path_factory.mktemp("patient") / "data", tuning) as server:
        yield server
    assert "Traceback" not in server.output


def last_words(connection):
    """All that the server says before it hangs up. If it never does, this times out."""
    said = b""
    with suppress(ConnectionError):
        while more := connection.recv(65_536):
            said += more
    return said


def keep_sending(connection, piece, times, pause=0):
    for _ in range(times):
        connection.sendall(piece)
        time.sleep(pause)


@pytest.mark.parametrize("declared", [True, False])
def test_a_body_that_is_too_large_gets_413_and_a_reason(patient, declared):
    body = b"x" * (limits.BODY_BYTES + 1)
    with Visitor(patient) as gm:
        answer = gm.client.post("/", content=body if declared else iter([body]))
        assert (answer.status_code, answer.text[:18]) == (413, "That is too large.")
        assert gm.roll().status_code == 200


def test_a_content_type_that_cannot_be_read_gets_400(patient):
    odd = head("POST /", "Content-Type: a/b; charset*=bogus''x%41", "Connection: close")
    with connect(patient, odd) as connection:
        assert last_words(connection).startswith(b"HTTP/1.1 400")


def test_a_connection_that_says_nothing_is_hung_up_on(hasty):
    with connect(hasty) as connection:
        assert last_words(connection) == b""


@pytest.mark.parametrize(
    "start",
    [
        pytest.param(HALF_A_HEAD, id="headers"),
        pytest.param(head("GET /healthz") + HALF_A_HEAD, id="a second request's headers"),
        pytest.param(head("POST /", "Content-Length: 9999"), id="a body"),
        pytest.param(head("POST /", "Content-Length: 99999999"), id="a refused body"),
    ],
)
def test_trickling_does_not_put_off_the_deadline(hasty, start):
    with connect(hasty, start) as connection, pytest.raises(ConnectionError):
        keep_sending(connection, b"x", 300, pause=0.05)


def test_a_picture_may_arrive_slowly_but_may_not_stall(hasty):
    start = head("POST /t/none/c/1/picture/", "Content-Length: 10", "Connection: close")
    with connect(hasty, start) as connection:
        keep_sending(connection, b"x", 10, pause=0.25)
        assert last_words(connection).startswith(b"HTTP/1.1 404")
    with connect(hasty, start + b"half") as connection:
        assert last_words(connection).startswith(b"HTTP/1.1 408")


def test_a_picture_that_is_too_large_gets_413_and_a_reason(patient):
    start = head("POST /t/none/c/1/picture/", "Content-Length: 16000000", "Connection: close")
    with connect(patient, start) as connection:
        assert b"A picture can be at most 15 MB." in last_words(connection)


def test_blank_lines_after_a_request_do_not_keep_a_connection_open(hasty):
    with connect(hasty, head("GET /healthz")) as connection:
        assert b"200 OK" in connection.recv(4096)
        with pytest.raises(ConnectionError):
            keep_sending(connection, b"\r\n", 300, pause=0.05)


def test_a_body_that_stops_short_gets_408(hasty):
    with connect(hasty, head("POST /", "Content-Length: 10") + b"half") as connection:
        assert last_words(connection).startswith(b"HTTP/1.1 408")


@pytest.mark.parametrize("start", [HALF_A_HEAD, CHUNKED + b"0\r\nA: "], ids=["headers", "trailers"])
def test_endless_headers_are_hung_up_on(patient, start):
    with connect(patient, start) as connection, pytest.raises(ConnectionError):
        keep_sending(connection, b"x" * 65_536, 500)


def test_requests_cannot_pile_up_on_one_connection(patient):
    with connect(patient, head("GET /healthz") * 100) as connection:
        assert last_words(connection).count(b"200 OK") < 100


def test_unfinished_requests_hold_up_nobody(patient):
    with Visitor(patient) as gm, gm.listening() as stream, ExitStack() as stack:
        for start in [HALF_A_HEAD, head("POST /", "Content-Length: 10")] * VIEW_THREADS * 2:
            stack.enter_context(connect(patient, start))
        assert gm.roll().status_code == 200
        stream.hear("Die showing")


def test_unfinished_uploads_share_one_allowance_of_memory_and_give_it_back(patient):
    most_of_it = head("POST /", "Content-Length: 2000000") + b"x" * 1_500_000
    with Visitor(patient) as gm:
        with connect(patient, most_of_it) as first, connect(patient, most_of_it) as second:
            (refused, *_), _, _ = select([first, second], [], [], 20)
            assert refused.recv(4096).startswith(b"HTTP/1.1 429")
            assert gm.roll().status_code == 200
        eventually(lambda: gm.client.post("/", content=b"x" * 1_900_000).status_code == 422)


def test_an_answer_that_is_never_read_is_hung_up_on_whatever_its_length(tmp_path):
    tuning = {"limits.IDLE_SECONDS": 1, "limits.UNREAD_SECONDS": 1}
    with Tuned(tmp_path / "data", tuning) as server, Visitor(server) as gm, ExitStack() as stack:
        request = head(
            f"GET {gm.table}recap/log/", f"Cookie: sixfold={gm.client.cookies['sixfold']}"
        )
        for _ in range(12):
            for _ in range(20):
                gm.post(f"{gm.table}log/note/", text="x" * 900).raise_for_status()
            select([stack.enter_context(connect(server, request))], [], [], 20)
        connections = psutil.Process(server.process.pid).net_connections

        def on_its_port():
            return [c.status for c in connections() if c.laddr.port == server.port]

        eventually(lambda: on_its_port() == ["LISTEN"])


def test_a_stream_that_is_never_read_is_hung_up_on_and_holds_up_nobody(hasty):
    with Visitor(hasty) as gm, connect(hasty, gm.stream_request()):
        eventually(lambda: not gm.may_listen())

        def plays_until_the_stream_is_gone():
            for _ in range(5):
                assert gm.roll().status_code == 200
            return gm.may_listen()

        eventually(plays_until_the_stream_is_gone)
