"""Xceptional's odds page."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product

from engine.dice import FACES
from engine.plan import Term, signed, written
from engine.xceptional.ranks import MAX_RANK, MAX_SCORE, MAX_SHIFT, Rank, target
from engine.xceptional.roll import TargetPlan, chance, d5, dice_for
from sheets.games.chart import Chart, Column
from sheets.games.odds_page import Figures, OddsPage, Pick, TrialForm, numbers

D5 = tuple(d5(face) for face in FACES)
SCORES = range(1, MAX_SCORE + 1)
RANKS = {Rank.UNSKILLED.value: Rank.UNSKILLED.label, **numbers(1, MAX_RANK)}
SHIFTS = {shift: signed(shift) if shift else "None" for shift in range(-MAX_SHIFT, MAX_SHIFT + 1)}


@dataclass(frozen=True)
class Target:
    number: int

    def __str__(self) -> str:
        return written(self.number)

    @property
    def chance(self) -> Fraction:
        return chance(self.number)

    @property
    def fraction(self) -> str:
        """Winning throws out of all throws, not reduced."""
        throws = len(FACES) ** dice_for(self.number)
        return f"{self.chance * throws}/{throws}"


class TrialRoll(TrialForm):
    ability = Pick("Ability Score", numbers(1, MAX_SCORE), initial=3)
    rank = Pick("Skill Rank", RANKS, initial=2)
    shift = Pick("Rank shift", SHIFTS, initial=0)

    def plan(self) -> TargetPlan:
        chosen = self.cleaned_data
        shifts = (Term("Shift", chosen["shift"]),) if chosen["shift"] else ()
        return TargetPlan(Term("Ability", chosen["ability"]), Rank(chosen["rank"]), shifts)

    def figures(self) -> Figures:
        plan = self.plan()
        first_dice = product(FACES, repeat=plan.dice - 1)
        rows = [
            (d5(*first) if first else None, [plan.resolve((*first, face)) for face in FACES])
            for first in first_dice
        ]
        return {"target": Target(plan.target), "faces": D5, "rows": rows}


@cache
def figures() -> Figures:
    rows = [(rank, [Target(target(score, rank)) for score in SCORES]) for rank in Rank]
    targets = sorted({cell for _, cells in rows for cell in cells}, key=lambda cell: cell.number)
    return {
        "faces": D5,
        "scores": SCORES,
        "rows": rows,
        "targets": targets,
        "chart": Chart([Column(str(each), each.chance) for each in targets]),
    }


ODDS_PAGE = OddsPage(TrialRoll, figures)
