"""Long polls at the stream's address, against the real server."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.tuned import Tuned
from tests.visitor import Visitor, connect, eventually, head, new_key

pytestmark = [pytest.mark.slow, pytest.mark.database]

ROOM = 8


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It has no regular beat, so a poll waits until there is news."""
    tuning = {"limits.STREAMS_PER_SEAT": ROOM, "live.hub.BEAT_SECONDS": 600}
    with Tuned(tmp_path_factory.mktemp("polled") / "data", tuning) as running:
        yield running


@pytest.fixture
def gm(server):
    with Visitor(server) as visitor:
        yield visitor


class Page:
    def __init__(self, visitor):
        self.visitor, self.name, self.ticket, self.place = visitor, new_key(), "", "0"

    @property
    def address(self):
        return self.visitor.stream.replace("after=0", f"after={self.place}")

    def ask(self):
        return self.visitor.client.get(self.address, headers={"Poll": f"{self.name}:{self.ticket}"})

    def poll(self):
        answer = self.ask().raise_for_status()
        self.ticket = answer.headers["Poll-Ticket"]
        self.place = [self.place, *re.findall("^id: (.+)", answer.text, re.MULTILINE)][-1]
        return answer.text

    def hear(self, words):
        heard = ""
        for _ in range(4):
            if words in (heard := heard + self.poll()):
                return heard
        raise AssertionError(f"No poll said {words!r}.")


def test_a_poll_waits_for_news_and_none_is_lost_between_polls(gm):
    page = Page(gm)
    assert "event: beat" in page.poll()
    gm.roll()
    assert "Die showing" in page.hear("Die showing")
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(page.hear, "Die showing")
        time.sleep(0.3)
        assert not waiting.done()
        gm.roll()
        assert waiting.result()


def test_an_answer_that_was_lost_is_sent_again(gm):
    page = Page(gm)
    page.poll()
    gm.roll()
    before = page.ticket, page.place
    page.hear("Die showing")
    page.ticket, page.place = before
    assert "Die showing" in page.poll()


def test_a_place_from_a_replaced_history_gets_a_reset(gm):
    page = Page(gm)
    page.place = "1-12345"
    assert page.poll().startswith("event: reset")


def test_a_farewell_between_two_polls_still_arrives(gm):
    page = Page(gm)
    page.poll()
    assert gm.post(f"{gm.table}settings/delete/", name="Tuesdays").status_code < 400
    assert "event: gone" in page.hear("event: gone")
    assert page.ticket == "none"
    assert page.ask().status_code == 404


def test_a_ticket_works_once_and_a_page_name_alone_gives_nothing(gm, server):
    page = Page(gm)
    page.poll()
    used = page.ticket
    gm.roll()
    page.poll()
    with Visitor(server) as stranger:
        for ticket in ("", "guess", used):
            answer = stranger.client.get(page.address, headers={"Poll": f"{page.name}:{ticket}"})
            assert answer.status_code == 404


def test_pages_count_as_streams_between_polls_until_they_stop(gm):
    for _ in range(ROOM):
        (last := Page(gm)).poll()
    assert Page(gm).ask().status_code == 429
    assert not gm.may_listen()
    gm.roll()
    last.hear("Die showing")
    eventually(gm.may_listen)


def test_more_polls_can_wait_than_there_are_threads(gm, server):
    pages = [Page(gm) for _ in range(ROOM)]
    for page in pages:
        page.poll()
    waiting = [
        connect(server, head(f"GET {p.address}", f"Poll: {p.name}:{p.ticket}")) for p in pages
    ]
    assert gm.roll().is_success
    for connection in waiting:
        assert connection.recv(12) == b"HTTP/1.1 200"
        connection.close()


def test_a_seat_is_present_between_polls_and_away_once_they_stop(gm):
    def is_here():
        return "presence here" in gm.attendance()

    Page(gm).poll()
    eventually(is_here)
    eventually(lambda: not is_here())
