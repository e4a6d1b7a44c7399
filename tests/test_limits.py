from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from sheets import limits
from sheets.actions.housekeeping import sweep
from sheets.limits import Rate
from sheets.models import Event, Table
from sheets.tokens import INVITE
from tests.cast import Person, text

START = {"table_name": "New", "name": "Morgan", "game": "qwixalted"}


@pytest.fixture
def clock(monkeypatch):
    now = [2e9]
    monkeypatch.setattr(
        "sheets.actions.rate_limits.time", type("Clock", (), {"time": lambda: now[0]})
    )
    return now


def test_a_seat_that_taps_too_often_waits_and_the_others_do_not(qwixalted, clock, monkeypatch):
    monkeypatch.setattr(limits, "WRITES_PER_SEAT", Rate(3, 60, "taps"))
    ana = qwixalted.ana
    answers = [ana.post("roll", ana.character_id, skill="Melee") for _ in range(4)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
    assert answers[-1].text == "That is too many taps. Try again in 20 s."
    assert answers[-1]["Retry-After"] == "20"
    qwixalted.ben.roll()
    clock[0] += 20
    ana.roll()


def test_tables_are_counted_by_network_and_a_forwarded_header_is_no_way_round(db, monkeypatch):
    monkeypatch.setattr(limits, "TABLES_PER_ADDRESS", Rate(1, 3600, "tables"))
    visitors = [
        {"REMOTE_ADDR": "2001:db8::1"},
        {"REMOTE_ADDR": "2001:db8::2", "HTTP_X_FORWARDED_FOR": "192.0.2.9"},
        {"REMOTE_ADDR": "2001:db8:1::1"},
    ]
    assert [Client().post("/", START, **who).status_code for who in visitors] == [302, 429, 302]
    assert Client().post("/demo/qwixalted/", **visitors[0]).status_code == 429


def test_wrong_invites_count_as_attempts_to_join(qwixalted, monkeypatch):
    monkeypatch.setattr(limits, "JOINS_PER_ADDRESS", Rate(2, 3600, "attempts"))
    assert [qwixalted.stranger.get("join", "no").status_code for _ in range(3)] == [404, 404, 429]


def test_a_club_of_sixty_behind_one_address_fits(db):
    for _ in range(10):
        assert Client().post("/", START).status_code == 302
        table = Table.objects.latest("pk")
        for _ in range(5):
            Person(table).join("Member")
        assert table.seats.count() == 6


@pytest.mark.parametrize(
    ("limit", "most", "route", "data"),
    [
        ("CHARACTERS", 3, "add-npcs", {"name": "Rat", "count": 2}),
        ("COMPLICATIONS", 0, "add-complication", {"name": "Rain"}),
        ("PROMPTS", 1, "ask", {"skill": "Lore"}),
    ],
)
def test_a_full_table_refuses_the_whole_change(qwixalted, monkeypatch, limit, most, route, data):
    monkeypatch.setattr(limits, limit, most)
    events = qwixalted.events().count()
    response = qwixalted.gm.post(route, **data)
    assert (response.status_code, f"at most {most}" in response.text) == (422, True)
    assert (qwixalted.events().count(), qwixalted.table.characters.count()) == (events, 2)


def test_a_table_with_no_seat_left_says_so(qwixalted, monkeypatch):
    monkeypatch.setattr(limits, "SEATS", 3)
    response = qwixalted.stranger.post("join", INVITE.token(qwixalted.table), name="Late")
    assert (response.status_code, response.text) == (422, "A table holds at most 3 seats.")


def test_a_pool_past_the_limit_is_refused(qwixalted):
    for n in range(10):
        qwixalted.gm.complicate(f"Blessing {n}", effect="bonus", weight=10)
    response = qwixalted.ana.post("roll", qwixalted.ana.character_id, skill="Melee")
    assert (response.status_code, response.text) == (422, "A pool holds at most 100 dice.")


def test_a_passphrase_guards_new_tables_and_demos_but_not_joining(qwixalted, settings):
    settings.PASSPHRASE = "open sesame"
    assert "not this server’s passphrase" in text(Client().post("/", START | {"passphrase": "x"}))
    assert Client().post("/demo/qwixalted/").status_code == 403
    assert Table.objects.count() == 1
    assert Client().post("/", START | {"passphrase": " open  sesame"}).status_code == 302
    assert Person(qwixalted.table).join("Cy").seat.name == "Cy"


def test_abandoned_demos_are_cleared_and_real_tables_never(qwixalted):
    abandoned, played = Person(), Person()
    for visitor in (abandoned, played):
        visitor.client.post("/demo/qwixalted/")
        visitor.table = Table.objects.latest("pk")
    long_ago = timezone.now() - timedelta(days=900)
    Table.objects.update(created=long_ago)
    Event.objects.update(created=long_ago)
    played.complicate("Rain")
    sweep()
    assert set(Table.objects.all()) == {qwixalted.table, played.table}


def test_nobody_can_join_a_demo_so_none_becomes_a_real_game(db):
    Client().post("/demo/xceptional/")
    demo = Table.objects.get()
    assert Person(demo).get("join", INVITE.token(demo)).status_code == 404
