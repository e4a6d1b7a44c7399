"""Several taps in one request act once each, and in order."""

import json
from urllib.parse import urlencode

import pytest
from django.db import OperationalError

from tests.cast import Cast
from tests.entries import arithmetic
from tests.listening import Listener


def tap(person, number, route, *args, **data):
    return {"key": f"1234567-{number}", "url": person.url(route, *args), "body": urlencode(data)}


def send(person, *taps):
    return person.do("taps", taps=json.dumps(taps)).json()


def statuses(answers):
    return [answer["status"] for answer in answers]


@pytest.fixture
def stunt_and_roll(qwixalted):
    ana = qwixalted.ana
    return [
        tap(ana, 1, "chips", ana.character_id, chip="stunt", state=1),
        tap(ana, 2, "chips", ana.character_id, chip="stunt", state=2),
        tap(ana, 3, "roll", ana.character_id, skill="Melee"),
    ]


@pytest.mark.parametrize("arrivals", [(1, 2, 3), (3, 2, 1), (2, 3, 1, 3)])
def test_a_roll_has_its_chips_whichever_request_arrives_first(qwixalted, stunt_and_roll, arrivals):
    for count in arrivals:
        assert statuses(send(qwixalted.ana, *stunt_and_roll[:count])) == [200] * count
    assert arithmetic(qwixalted.events(kind="roll").get()) == "Dawn 6 + Stunt 2 = 8 dice"
    assert qwixalted.ana.character.armed == {}


def test_a_tap_that_acted_is_not_called_refused_when_it_comes_again(qwixalted):
    gm, oru = qwixalted.gm, qwixalted.ana.character_id
    mud, fog = (tap(gm, n, "add-complication", name="Mud", characters=oru) for n in (1, 2))
    send(gm, mud)
    gm.do("retire", oru)
    assert statuses(send(gm, mud, fog)) == [204, 422]


def test_nothing_overtakes_a_tap_that_the_database_could_not_take(
    qwixalted, stunt_and_roll, monkeypatch
):
    def fail(*args):
        raise OperationalError("database is locked")

    monkeypatch.setattr("sheets.actions.bonuses.update", fail)
    (answer,) = send(qwixalted.ana, *stunt_and_roll)
    assert (answer["status"], answer["again"]) == (503, True)
    assert not qwixalted.events(kind="roll").exists()


def test_a_late_copy_of_a_refused_tap_does_not_act_after_later_ones(qwixalted):
    ana = qwixalted.ana
    heal, hurt = (
        tap(ana, number, "track", ana.character_id, tracker="damage", step=step)
        for number, step in ((1, -1), (2, 1))
    )
    assert statuses(send(ana, heal, hurt)) == [409, 200]
    assert statuses(send(ana, heal)) == [409]
    assert ana.character.damage == 1


def test_a_tap_gets_no_more_than_its_own_request_would(qwixalted):
    ana, other = qwixalted.ana, Cast("qwixalted").ana
    answers = send(
        ana,
        tap(ana, 1, "end-scene"),
        tap(ana, 2, "roll", qwixalted.ben.character_id, skill="Melee"),
        tap(other, 3, "note", text="Hello"),
        tap(ana, 4, "taps", taps="[]"),
        tap(ana, 5, "csv"),
        {"key": "1234567-6", "url": "/", "body": ""},
    )
    assert statuses(answers) == [403, 403, 404, 404, 405, 404]


def test_a_page_from_before_a_restore_starts_afresh_though_the_table_has_passed_its_number(cast):
    number, stamp = cast.events().last().number, cast.events().last().stamp
    cast.ana.roll()
    assert "event: reset" not in Listener(cast.ben, after=f"{number}-{stamp}").hear()
    assert "event: reset" in Listener(cast.ben, after=f"{number}-123abc").hear()


def test_who_sees_it_follows_the_seat_and_a_page_that_is_behind_still_rolls_in_secret(cast):
    ana, other_tab = cast.ana, Listener(cast.ana)
    ana.do("roll-audience", visibility="private")
    assert 'value="private" selected' in other_tab.hear()
    assert ana.roll(visibility="everyone").visibility == "private"
    assert cast.ben.roll(visibility="everyone").visibility == "everyone"
