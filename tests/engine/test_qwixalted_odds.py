from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from engine.chance import percent
from engine.plan import Term, Verdict
from engine.qwixalted.odds import spread
from engine.qwixalted.roll import PoolPlan


def pool(dice):
    return PoolPlan(Term("Dawn", 1), bonuses=(Term("Charm", dice - 1),))


def every_throw(dice):
    return product(range(1, 7), repeat=dice)


@pytest.mark.parametrize(
    ("dice", "success", "exceptional"),
    [
        (1, "50", "0"),
        (2, "75", "0"),
        (3, "87.5", "3.2"),
        (4, "93.8", "11.5"),
        (5, "96.9", "23.8"),
        (6, "98.4", "37.8"),
        (8, "99.6", "63.9"),
        (10, "99.9", "81.8"),
    ],
)
def test_the_odds_match_the_rules_table_to_a_tenth_of_a_percent(dice, success, exceptional):
    assert round(pool(dice).chance * 100, 1) == Fraction(success)
    assert round(pool(dice).exceptional_chance * 100, 1) == Fraction(exceptional)


@pytest.mark.parametrize("dice", range(1, 7))
def test_the_odds_match_a_count_of_every_possible_throw(dice):
    ways = Counter(t.count(4) + t.count(5) + 2 * t.count(6) for t in every_throw(dice))
    assert spread(dice) == tuple(Fraction(ways[n], 6**dice) for n in range(2 * dice + 1))


@pytest.mark.parametrize("dice", [*range(1, 21), 50, 100])
def test_the_odds_match_icepools(dice):
    successes = dice @ icepool.Die([0, 0, 0, 1, 1, 2])
    assert spread(dice) == tuple(successes.probability(n) for n in range(2 * dice + 1))
    assert pool(dice).chance == successes.probability(">=", 1)
    assert pool(dice).exceptional_chance == successes.probability(">=", 5)


@pytest.mark.parametrize("dice", range(1, 6))
def test_the_odds_shown_are_those_of_the_roll_that_is_made(dice):
    plan = pool(dice)
    verdicts = Counter(plan.resolve(faces).verdict for faces in every_throw(dice))
    assert plan.chance == 1 - Fraction(verdicts[Verdict.FAILURE], 6**dice)
    assert plan.exceptional_chance == Fraction(verdicts[Verdict.EXCEPTIONAL], 6**dice)


def test_four_dice_are_exceptional_11_percent_of_the_time_and_not_12():
    assert percent(pool(4).exceptional_chance) == "11%"


def test_two_dice_can_never_be_exceptional():
    assert percent(pool(2).exceptional_chance) == "0%"


def test_no_pool_is_shown_as_certain():
    assert [percent(pool(dice).chance) for dice in (7, 8, 100)] == ["99%", ">99%", ">99%"]
