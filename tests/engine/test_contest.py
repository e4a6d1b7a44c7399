"""A contest's chances, against every way that both sides' dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from engine.contest import chances
from engine.plan import Term
from engine.qwixalted import house
from engine.qwixalted.roll import PoolPlan


def throws(dice):
    return product(range(1, 7), repeat=dice)


def enumerated(first, second):
    """The shares of the pairs of results that the first wins, that tie, and that it loses."""
    ways = Counter((a > b) - (a < b) for a, b in product(first, second))
    return tuple(Fraction(ways[sign], ways.total()) for sign in (1, 0, -1))


def successes(dice):
    return [sum((face >= 4) + (face == 6) for face in faces) for faces in throws(dice)]


def products_under(target):
    """Each throw's product, or −1 for a failure."""
    results = [prod(face % 6 for face in faces) for faces in throws(1 if target < 0 else 2)]
    return [result if result <= max(target, 0) else -1 for result in results]


@pytest.mark.parametrize(("first", "second"), list(product((1, 2, 4), (1, 2, 3))))
def test_more_successes_win(first, second):
    spreads = (house.strengths(PoolPlan(Term("Dice", dice))) for dice in (first, second))
    assert chances(*spreads) == enumerated(successes(first), successes(second))
