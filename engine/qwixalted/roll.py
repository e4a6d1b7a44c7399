"""The roll: pool = Trait + bonus dice − complications − penalties, never under one die."""

from dataclasses import dataclass
from fractions import Fraction

from engine.dice import Faces, dice_in_words
from engine.plan import Die, Outcome, Term, Verdict, check_throw, total, written, written_on
from engine.qwixalted.odds import EXCEPTIONAL, SUCCESSES, at_least

MAX_DIFFICULTY = 5
MAX_STUNT = 3
HELP_DICE = 1
MIN_POOL = 1
MEANINGS = ("no success", "one success", "two successes")


@dataclass(frozen=True)
class PoolPlan:
    """Every amount is positive: the field that holds a term says which way it counts."""

    trait: Term
    bonuses: tuple[Term, ...] = ()
    complications: tuple[Term, ...] = ()
    penalties: tuple[Term, ...] = ()
    in_combat: bool = False

    @property
    def difficulty(self) -> int:
        """The cap covers complications only."""
        return min(MAX_DIFFICULTY, total(self.complications))

    @property
    def capped(self) -> bool:
        return total(self.complications) > MAX_DIFFICULTY

    @property
    def raw_pool(self) -> int:
        return self.trait.amount + total(self.bonuses) - self.difficulty - total(self.penalties)

    @property
    def dice(self) -> int:
        """The one-die minimum comes last."""
        return max(MIN_POOL, self.raw_pool)

    @property
    def chance(self) -> Fraction:
        return at_least(1, self.dice)

    @property
    def exceptional_chance(self) -> Fraction:
        return at_least(EXCEPTIONAL, self.dice)

    @property
    def terms(self) -> tuple[Term, ...]:
        return (self.trait, *self.bonuses, *_taken(self.complications + self.penalties))

    @property
    def limits(self) -> tuple[str, ...]:
        cap = (f"Difficulty capped at {MAX_DIFFICULTY}",) if self.capped else ()
        return cap + (("One-die minimum",) if self.raw_pool < MIN_POOL else ())

    @property
    def arithmetic(self) -> str:
        difficulty = written_on(_taken(self.complications))
        if self.capped:
            named = ", ".join(map(str, self.complications))
            difficulty = f" − Difficulty {self.difficulty} ({named})"
        raised = f"{written(self.raw_pool)} → " if self.raw_pool < MIN_POOL else ""
        return (
            f"{self.trait}{written_on(self.bonuses)}{difficulty}"
            f"{written_on(_taken(self.penalties))} = {raised}{dice_in_words(self.dice)}"
        )

    def chance_of_success_like(self, outcome: Outcome) -> Fraction:
        """The chance of as many successes, or more."""
        return at_least(outcome.total, self.dice)

    def resolve(self, faces: Faces) -> Outcome:
        check_throw(faces, self.dice)
        dice = tuple(
            Die(face, SUCCESSES[face], MEANINGS[SUCCESSES[face]])
            for face in sorted(faces, reverse=True)
        )
        successes = sum(die.value for die in dice)
        tally = "1 success" if successes == 1 else f"{successes or 'No'} successes"
        if successes >= EXCEPTIONAL:
            remark = "" if self.in_combat else "Brings an extra benefit"
            return Outcome(dice, successes, Verdict.EXCEPTIONAL, tally, remark)
        return Outcome(dice, successes, Verdict.SUCCESS if successes else Verdict.FAILURE, tally)


def _taken(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    return tuple(Term(term.name, -term.amount) for term in terms)
