"""Dice with no skill."""

import pytest

from tests.entries import roll_in, take_back
from tests.test_kept_hidden import Audience


def test_qwixalted_counts_successes_and_nothing_modifies_or_is_spent(qwixalted, dice):
    ana = qwixalted.ana
    qwixalted.gm.complicate("Rain")
    ana.chip("stunt")
    dice(6, 4, 3)
    ana.do("plain-dice", character=ana.character_id, handful=3, dice=9)
    roll = roll_in(qwixalted.events(kind="roll").get())
    assert (roll.character, roll.faces, roll.outcome.total) == ("Oru of the Ford", (6, 4, 3), 3)
    assert "stunt" in ana.character.armed


@pytest.mark.parametrize(("faces", "read"), [((3, 4), "3 × 4 = 12"), ((6, 2, 5), "0, 2, 5")])
def test_xceptional_reads_a_six_as_zero_and_gives_no_verdict(xceptional, dice, faces, read):
    dice(*faces)
    xceptional.gm.do("plain-dice", dice=len(faces))
    log = xceptional.ana.log()
    assert ("Morgan · Plain dice" in log, read in log) == (True, True)
    assert "Success" not in log
    assert "Failure" not in log


def test_dice_with_no_character_are_secret_shown_and_voided_like_any_roll(cast, dice):
    gm, audience = cast.gm, Audience(cast)
    dice(2)
    gm.do("plain-dice", dice=1, visibility="blind")
    event = cast.events(kind="roll").get()
    assert audience.told_of("Plain dice</span>") == audience.told_of("showing 2") == set()
    assert "Void" in gm.get("open-roll", event.number).text
    gm.do("reveal", event.number)
    assert audience.told_of("showing 2") >= {"sheet", "table screen"}
    take_back(gm, event)
    assert "Voided" in cast.ana.log()


def test_real_dice_need_no_count(cast):
    cast.gm.do("real-dice", allowed="on")
    cast.ana.do("plain-dice", faces="6 4 1")
    assert roll_in(cast.events(kind="roll").get()).faces == (6, 4, 1)


@pytest.mark.parametrize("count", ["", "0", "-2", "101"])
def test_a_count_that_cannot_be_is_refused_with_the_range(qwixalted, count):
    assert "1 to 100 dice" in qwixalted.gm.post("plain-dice", dice=count).text
