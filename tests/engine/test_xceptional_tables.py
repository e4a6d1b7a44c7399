"""The author's table of targets and table of odds, to the digit."""

from fractions import Fraction
from itertools import product

import pytest

from engine.chance import percent
from engine.plan import Term, Verdict
from engine.xceptional.ranks import Rank, target
from engine.xceptional.roll import TargetPlan, chance

TARGETS = {
    Rank.WEAK: (-1, 0, 1, 2),
    Rank.UNSKILLED: (0, 1, 2, 3),
    Rank.ONE: (1, 2, 3, 4),
    Rank.TWO: (2, 4, 6, 8),
    Rank.THREE: (3, 6, 9, 12),
    Rank.FOUR: (4, 8, 12, 16),
    Rank.FIVE: (5, 10, 15, 20),
}
ODDS = {
    -1: ("1/6", "17%"),
    0: ("11/36", "31%"),
    1: ("12/36", "33%"),
    2: ("14/36", "39%"),
    3: ("16/36", "44%"),
    4: ("19/36", "53%"),
    5: ("21/36", "58%"),
    6: ("23/36", "64%"),
    8: ("25/36", "69%"),
    9: ("26/36", "72%"),
    10: ("28/36", "78%"),
    12: ("30/36", "83%"),
    15: ("32/36", "89%"),
    16: ("33/36", "92%"),
    20: ("35/36", "97%"),
}
RESULTS = (
    (1, 2, 3, 4, 5, 0),
    (2, 4, 6, 8, 10, 0),
    (3, 6, 9, 12, 15, 0),
    (4, 8, 12, 16, 20, 0),
    (5, 10, 15, 20, 25, 0),
    (0, 0, 0, 0, 0, 0),
)
"""What each pair of faces comes to."""

CELLS = [(rank, score, aim) for rank, row in TARGETS.items() for score, aim in enumerate(row, 1)]


def plan_for(rank, score):
    """The two outer rows are reached as they are in play, by a shift."""
    ability = Term("Grace", score)
    if rank is Rank.WEAK:
        return TargetPlan(ability, Rank.UNSKILLED, (Term("Smoke", -1),))
    if rank is Rank.FIVE:
        return TargetPlan(ability, Rank.FOUR, (Term("High ground", 1),))
    return TargetPlan(ability, rank)


@pytest.mark.parametrize(("rank", "score", "aim"), CELLS)
def test_every_target_is_the_authors(rank, score, aim):
    assert target(score, rank) == aim
    assert plan_for(rank, score).target == aim


@pytest.mark.parametrize("aim", ODDS)
def test_every_chance_and_percentage_is_the_authors(aim):
    exact, shown = ODDS[aim]
    assert chance(aim) == Fraction(exact)
    assert percent(chance(aim)) == shown


@pytest.mark.parametrize(("rank", "score", "aim"), [cell for cell in CELLS if cell[2] >= 0])
def test_each_of_the_36_throws_succeeds_when_at_or_under_the_target(rank, score, aim):
    plan, wins = plan_for(rank, score), 0
    for first, second in product(range(1, 7), repeat=2):
        result, outcome = RESULTS[first - 1][second - 1], plan.resolve((first, second))
        assert outcome.total == result
        assert outcome.verdict is (Verdict.SUCCESS if result <= aim else Verdict.FAILURE)
        wins += outcome.verdict is Verdict.SUCCESS
    assert Fraction(wins, 36) == plan.chance == Fraction(ODDS[aim][0])


def test_a_target_of_minus_one_rolls_a_single_die_and_needs_its_zero():
    plan = plan_for(Rank.WEAK, 1)
    verdicts = [plan.resolve((face,)).verdict for face in range(1, 7)]
    assert (plan.dice, plan.chance) == (1, Fraction(1, 6))
    assert verdicts == [Verdict.FAILURE] * 5 + [Verdict.SUCCESS]
