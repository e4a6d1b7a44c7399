from collections import Counter
from inspect import signature
from random import Random, SystemRandom

import pytest

from engine.dice import dice_in_words, throw


@pytest.mark.parametrize("count", [1, 2, 100])
def test_a_throw_has_as_many_faces_as_dice(count):
    assert len(throw(count)) == count


def test_dice_come_from_the_operating_system_unless_a_source_is_given():
    assert isinstance(signature(throw).parameters["source"].default, SystemRandom)


def test_a_given_source_decides_the_throw():
    assert throw(30, Random(1)) == throw(30, Random(1))
    assert throw(30, Random(1)) != throw(30, Random(2))


def test_the_six_faces_come_up_about_equally_often():
    counts = Counter(throw(6000, Random(1)))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in counts.values())


def test_one_is_a_die_and_more_are_dice():
    assert [dice_in_words(count) for count in (1, 2, 11)] == ["1 die", "2 dice", "11 dice"]
