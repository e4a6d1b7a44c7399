"""Things done at the same instant, on real threads with their own connections."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connections

from sheets.models import Combatant, Prompt
from tests.entries import roll_in

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*taps):
    """The status of each tap's answer, lowest first."""
    barrier = Barrier(len(taps))

    def run(tap):
        barrier.wait(10)
        try:
            return tap().status_code
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(taps)) as threads:
        return sorted(threads.map(run, taps))


def test_two_answers_to_one_request_make_one_roll(qwixalted):
    qwixalted.gm.do("ask", skill="Lore", characters=[qwixalted.ana.character_id])
    prompt = Prompt.objects.get()
    taps = (partial(who.post, "answer", prompt.pk) for who in (qwixalted.gm, qwixalted.ana))
    assert at_once(*taps) == [200, 409]
    assert qwixalted.events(kind="roll").count() == 1


def test_two_rolls_for_one_help_die_spend_it_once(qwixalted):
    gm, ana, ben = qwixalted.gm, qwixalted.ana, qwixalted.ben
    ben.do("help", ben.character_id, friend=ana.character_id)
    at_once(*(partial(who.post, "roll", ana.character_id, skill="Melee") for who in (gm, ana)))
    assert [len(roll_in(event).faces) for event in qwixalted.events(kind="roll")] == [7, 6]


def test_two_hits_on_one_last_point_take_it_once(xceptional, dice):
    gm, ana, ben = xceptional.gm, xceptional.ana, xceptional.ben
    ben.do("track", ben.character_id, tracker="Rage", to=1)
    for _ in range(2):
        dice(1, 1, 5, 5)
        ana.do("attack", ana.character_id, attack="Strike", target=ben.character_id)
        ben.do("answer", Prompt.objects.latest("pk").pk)
    hits = zip((gm, ana), Prompt.objects.filter(kind="harm"), strict=True)
    assert at_once(*(partial(who.post, "harm", hit.pk, tracker="Rage") for who, hit in hits)) == [
        204,
        409,
    ]
    assert ben.log().count("for 1 Rage: unconscious") == 1


def test_two_claims_seat_one_player(qwixalted):
    prepared = qwixalted.gm.stock(2).pk
    taps = (partial(who.post, "claim", prepared) for who in (qwixalted.ana, qwixalted.ben))
    assert at_once(*taps) == [302, 409]


def test_two_taps_on_next_turn_skip_nobody(xceptional, dice):
    dice(5, 1)
    xceptional.gm.start_fight()
    first, second = Combatant.objects.all()
    at_once(*(partial(who.post, "next-turn", first.pk) for who in (xceptional.gm, xceptional.ana)))
    assert Combatant.objects.get(has_turn=True) == second


def test_one_tap_sent_four_times_at_once_is_one_roll_and_numbers_have_no_gap(qwixalted):
    ana = qwixalted.ana
    resent = partial(ana.post, "roll", ana.character_id, skill="Melee", tap="the-same-tap")
    others = partial(qwixalted.ben.post, "roll", qwixalted.ben.character_id, skill="Melee")
    assert at_once(*[resent, others] * 4) == [200] * 8
    assert qwixalted.events(kind="roll").count() == 5
    numbers = [event.number for event in qwixalted.events()]
    assert numbers == list(range(1, len(numbers) + 1))
