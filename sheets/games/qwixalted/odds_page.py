"""Qwixalted's odds page."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import pairwise

from django import forms

from engine.dice import FACES
from engine.plan import Term
from engine.qwixalted.exalts import MAX_TRAIT
from engine.qwixalted.odds import EXCEPTIONAL, at_least, average, spread
from engine.qwixalted.roll import MAX_DIFFICULTY, MIN_POOL, PoolPlan
from sheets.games.chart import Chart, Column
from sheets.games.odds_page import Figures, OddsPage, Pick, TrialForm, numbers

LARGEST_POOL = 20
BANDS = {"0": 0, "1": 1, "2": 2, "3": 3, "4": 4, "5–9": 5, "10–14": 10, "15+": 15}
"""The spread table's columns, and the fewest successes in each."""
TOO_RARE_TO_DRAW = Fraction(1, 1000)


@dataclass(frozen=True)
class Pool:
    dice: int

    @property
    def chance(self) -> Fraction:
        return at_least(1, self.dice)

    @property
    def exceptional(self) -> Fraction:
        return at_least(EXCEPTIONAL, self.dice)

    @property
    def average(self) -> str:
        return f"{float(average(self.dice)):.1f}"

    @property
    def bands(self) -> list[Fraction]:
        tails = [at_least(fewest, self.dice) for fewest in BANDS.values()]
        return [tail - beyond for tail, beyond in pairwise([*tails, Fraction(0)])]

    @property
    def chart(self) -> Chart:
        columns = [
            Column(str(successes), chance, _kind(successes))
            for successes, chance in enumerate(spread(self.dice))
            if at_least(successes, self.dice) > TOO_RARE_TO_DRAW
        ]
        unreached = [Column(str(n), Fraction(0)) for n in range(len(columns), EXCEPTIONAL + 1)]
        return Chart(columns + unreached)


def _kind(successes: int) -> str:
    return "exceptional" if successes >= EXCEPTIONAL else "" if successes else "failed"


class TrialRoll(TrialForm):
    trait = Pick("Trait", numbers(1, MAX_TRAIT), initial=5)
    bonus = Pick("Bonus dice", numbers(0, LARGEST_POOL - MAX_TRAIT), 0, widget=forms.Select)
    difficulty = Pick("Difficulty", numbers(0, MAX_DIFFICULTY), initial=0)

    def plan(self) -> PoolPlan:
        def terms(name: str) -> tuple[Term, ...]:
            amount = self.cleaned_data[name]
            return (Term(name.title(), amount),) if amount else ()

        trait = Term("Trait", self.cleaned_data["trait"])
        return PoolPlan(trait, terms("bonus"), terms("difficulty"))

    def figures(self) -> Figures:
        return {"pool": Pool(self.plan().dice)}


@cache
def figures() -> Figures:
    pools = [Pool(dice) for dice in range(MIN_POOL, LARGEST_POOL + 1)]
    columns = [Column(str(pool.dice), pool.chance, exceptional=pool.exceptional) for pool in pools]
    one_of_each = PoolPlan(Term("Trait", len(FACES))).resolve(FACES)
    return {
        "faces": one_of_each.dice[::-1],
        "pools": pools,
        "bands": list(BANDS),
        "chart": Chart(columns),
    }


ODDS_PAGE = OddsPage(TrialRoll, figures)
