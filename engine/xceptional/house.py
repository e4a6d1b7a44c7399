"""House rules: what a roll is worth in a contest and to a clock, and dice thrown with no skill."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod
from typing import ClassVar

from engine.contest import Strength
from engine.dice import FACES, Faces
from engine.plan import Outcome, Term, Verdict, check_throw
from engine.xceptional.roll import TargetPlan, d5

FAILED: Strength = -1


def strength(outcome: Outcome) -> Strength:
    """A success beats a failure, and of two successes the higher product wins."""
    return outcome.total if outcome.verdict is Verdict.SUCCESS else FAILED


def strengths(plan: TargetPlan) -> dict[Strength, Fraction]:
    ways = Counter(strength(plan.resolve(faces)) for faces in product(FACES, repeat=plan.dice))
    return {result: Fraction(count, ways.total()) for result, count in ways.items()}


def progress(outcome: Outcome) -> int:
    """A success fills one box of a clock."""
    return int(outcome.verdict is Verdict.SUCCESS)


@dataclass(frozen=True)
class PlainPlan:
    """Some d5 with no target. Two make a 5x5 roll."""

    dice: int
    chance: ClassVar[None] = None
    terms: ClassVar[tuple[Term, ...]] = ()
    limits: ClassVar[tuple[str, ...]] = ()

    @property
    def arithmetic(self) -> str:
        return "A 5x5 roll, with no target" if self.dice == 2 else f"{self.dice}d5"

    def resolve(self, faces: Faces) -> Outcome:
        check_throw(faces, self.dice)
        dice = tuple(map(d5, faces))
        values = [die.value for die in dice]
        if self.dice == 2:
            return Outcome(dice, prod(values), None, f"{values[0]} × {values[1]} = {prod(values)}")
        return Outcome(dice, sum(values), None, ", ".join(map(str, values)))
