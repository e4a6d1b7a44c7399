"""House rules: what a roll is worth in a contest and to a clock."""

from fractions import Fraction

from engine.contest import Strength
from engine.plan import Outcome
from engine.qwixalted.odds import spread
from engine.qwixalted.roll import PoolPlan


def strength(outcome: Outcome) -> Strength:
    """More successes win, by the difference."""
    return outcome.total


def strengths(plan: PoolPlan) -> dict[Strength, Fraction]:
    return dict(enumerate(spread(plan.dice)))


def progress(outcome: Outcome) -> int:
    """Each success fills a box of a clock."""
    return outcome.total
