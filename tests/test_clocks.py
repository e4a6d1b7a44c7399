"""Clocks: stepped by the GM, filled by requests, corrected with their rolls, and kept secret."""

import re

import pytest

from sheets.models import Clock
from tests.cast import text
from tests.entries import amend, take_back
from tests.test_kept_hidden import Audience
from tests.test_requests import asked_of, sheet


def start(gm, name="Flee the docks", size=4, **more):
    gm.do("start-clock", name=name, size=size, **more)
    return Clock.objects.latest("pk").pk


def shown(person):
    return re.findall(r"<strong>(\d+ of \d+)</strong>", sheet(person))


def answer(cast, person, **data):
    person.do("answer", asked_of(person).pk, **data)
    return cast.events(kind="roll").last()


def announcements(cast):
    return [not event.undone for event in cast.events(kind="clock_filled")]


def test_a_tap_steps_a_clock_either_way_and_filling_it_is_announced(cast):
    gm, clock = cast.gm, start(cast.gm, size=2)
    assert "already empty" in gm.post("step-clock", clock, back="").text
    for step in ({}, {"back": ""}, {}):
        gm.do("step-clock", clock, **step)
    assert (shown(cast.ana), announcements(cast)) == (["1 of 2"], [])
    gm.do("step-clock", clock)
    assert "The clock is full: Flee the docks House rule" in cast.ana.log()
    assert "already full" in gm.post("step-clock", clock).text
    take_back(gm, cast.events(kind="clock_stepped").last())
    assert (shown(cast.ana), announcements(cast)) == (["1 of 2"], [False])
    gm.do("remove-clock", clock)
    assert shown(cast.ana) == []
    assert "has been removed" in gm.post("step-clock", clock).text
    assert "has been removed" in gm.post("ask", skill="Dodge", clock=clock).text


@pytest.mark.parametrize("size", ["", "0", "41", "six"])
def test_a_size_that_cannot_be_is_refused_with_the_range(qwixalted, size):
    assert "1 to 40 boxes" in qwixalted.gm.post("start-clock", name="Dawn", size=size).text


def test_each_success_fills_a_box_and_corrections_follow(qwixalted, dice):
    gm, ana, ben = qwixalted.gm, qwixalted.ana, qwixalted.ben
    gm.do("ask", skill="Melee", clock=start(gm))
    assert "toward Flee the docks, in the open" in text(ana.get("sheet", ana.character_id))
    dice(6, 1, 1, 1, 1, 4)
    first = answer(qwixalted, ana, visibility="blind")
    assert (shown(ben), first.is_secret) == (["3 of 4"], False)
    dice(6)
    answer(qwixalted, ben)
    assert (shown(ben), announcements(qwixalted)) == (["4 of 4"], [True])
    amend(gm, first, name="Mud")
    assert (shown(ben), announcements(qwixalted)) == (["4 of 4"], [True])
    take_back(gm, first)
    assert (shown(ben), announcements(qwixalted)) == (["2 of 4"], [False])


def test_an_xceptional_success_fills_one_box_until_it_is_amended_to_a_failure(xceptional, dice):
    gm, ana = xceptional.gm, xceptional.ana
    gm.do("ask", skill="Strike", clock=start(gm, size=1))
    dice(3, 4)
    roll = answer(xceptional, ana)
    assert (shown(ana), announcements(xceptional)) == (["1 of 1"], [True])
    amend(gm, roll, name="Mud")
    assert (shown(ana), announcements(xceptional)) == (["0 of 1"], [False])
    amend(gm, roll, lift="named:mud")
    assert (shown(ana), announcements(xceptional)) == (["1 of 1"], [False, True])


def test_a_secret_clock_is_in_nobodys_bytes_until_it_is_revealed(cast, dice):
    gm, audience = cast.gm, Audience(cast)
    clock, dropped = (start(gm, name, 1, secret="on") for name in ("Doomsday", "Doom again"))
    gm.do("step-clock", dropped)
    take_back(gm, cast.events(kind="clock_stepped").last())
    gm.do("remove-clock", dropped)
    gm.do("ask", skill="Dodge", clock=clock)
    assert audience.told_of("Doom") == set()
    dice(6)
    assert "Doom" not in cast.ana.do("answer", asked_of(cast.ana).pk).text
    assert "The clock is full: Doomsday" in gm.log()
    assert audience.told_of("Doom") == audience.told_of("is full") == set()
    gm.do("reveal-clock", clock)
    assert audience.told_of("Doomsday") >= {"sheet", "streams", "table screen"}
    assert shown(cast.ana) == ["1 of 1"]


def test_an_open_clock_never_counts_secret_rolls(qwixalted):
    gm = qwixalted.gm
    assert "give secret" in gm.post("ask", skill="Lore", visibility="blind", clock=start(gm)).text
    clock = start(gm, secret="on")
    gm.do("ask", skill="Lore", visibility="blind", clock=clock)
    assert "Withdraw those first" in gm.post("reveal-clock", clock).text
    gm.do("put-away", asked_of(qwixalted.ana).origin.number)
    gm.do("reveal-clock", clock)
