"""The 5x5 roll: the product of two d5, at or under a target."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

from engine.dice import FACES, Faces
from engine.plan import Die, Outcome, Term, Verdict, check_throw, signed, total, written, written_on
from engine.xceptional import ranks
from engine.xceptional.ranks import MAX_SHIFT, Rank

ALWAYS_SUCCEEDS = 0
ALWAYS_FAILS = 25


def d5(face: int) -> Die:
    """A d5 is a d6 whose six counts as 0."""
    value = 0 if face == 6 else face
    return Die(face, value, f"counts as {value}")


def dice_for(target: int) -> int:
    """A target of −1 rolls a single d5, and only its 0 succeeds."""
    return 1 if target < 0 else 2


def succeeds(result: int, target: int) -> bool:
    return result == ALWAYS_SUCCEEDS or (result <= target and result != ALWAYS_FAILS)


@cache
def chance(target: int) -> Fraction:
    throws = list(product(FACES, repeat=dice_for(target)))
    wins = sum(succeeds(prod(d5(face).value for face in faces), target) for faces in throws)
    return Fraction(wins, len(throws))


@dataclass(frozen=True)
class TargetPlan:
    ability: Term
    """The ability's name and its current score."""
    rank: Rank
    """The rank on the sheet."""
    shifts: tuple[Term, ...] = ()
    """Complications are negative and advantages positive."""

    @property
    def rank_shift(self) -> int:
        """The shifts are added up first, and the sum is then limited to one row."""
        return max(-MAX_SHIFT, min(MAX_SHIFT, total(self.shifts)))

    @property
    def shifted_rank(self) -> Rank:
        return Rank(self.rank + self.rank_shift)

    @property
    def target(self) -> int:
        return ranks.target(self.ability.amount, self.shifted_rank)

    @property
    def dice(self) -> int:
        return dice_for(self.target)

    @property
    def chance(self) -> Fraction:
        return chance(self.target)

    @property
    def terms(self) -> tuple[Term, ...]:
        return (self.ability, Term("Rank", self.rank.value), *self.shifts)

    @property
    def limits(self) -> tuple[str, ...]:
        if total(self.shifts) == self.rank_shift:
            return ()
        return (f"Rank shift capped at {signed(self.rank_shift)}",)

    @property
    def arithmetic(self) -> str:
        rank, score = self.shifted_rank, self.ability.amount
        step = f"× {rank.label}" if rank >= Rank.ONE else f"− {rank.label} {score - self.target}"
        aim = f"{self.ability} {step} = target {written(self.target)}"
        if not self.shifts:
            return aim
        return f"{self.rank.label}{written_on(self.shifts)} → {rank.label}; {aim}"

    def chance_of_success_like(self, outcome: Outcome) -> Fraction:
        """One success is as good as another."""
        return self.chance

    def resolve(self, faces: Faces) -> Outcome:
        check_throw(faces, self.dice)
        dice = tuple(d5(face) for face in faces)
        result = prod(die.value for die in dice)
        won = succeeds(result, self.target)
        if result in (ALWAYS_SUCCEEDS, ALWAYS_FAILS):
            reason = "automatic"
        elif self.dice == 1:
            reason = "only a 0 succeeds"
        else:
            reason = f"{'within' if won else 'over'} target {self.target}"
        working = f"{dice[0].value} × {dice[1].value} = " if self.dice == 2 else ""
        verdict = Verdict.SUCCESS if won else Verdict.FAILURE
        return Outcome(dice, result, verdict, f"{working}{result}, {reason}")
