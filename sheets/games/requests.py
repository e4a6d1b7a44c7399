"""A roll that someone is asked to make."""

from dataclasses import dataclass

from engine.plan import Term
from sheets.games.sheet import Attempt, Modifier, Rollable
from sheets.games.situation import Situation
from sheets.models import Effect, Visibility


@dataclass(frozen=True)
class RollRequest:
    skill: str
    rating: str = ""
    """What someone without the skill rolls Unskilled with."""
    visibility: str = Visibility.EVERYONE
    complication: str = ""
    weight: int = 1
    """A complication for this roll alone."""

    def attempt(self, situation: Situation) -> Attempt:
        extra = (Modifier(self.complication, Effect.COMPLICATION, self.weight),)
        by_name = {name.casefold(): rollable for name, rollable in situation.by_name.items()}
        rollable = by_name.get(self.skill.casefold()) or self._unskilled(situation)
        return Attempt(rollable, extra if self.complication else ())

    def _unskilled(self, situation: Situation) -> Rollable:
        """It takes the skill's name, so that a complication on that skill still finds it."""
        if unskilled := situation.rollables.get(self.rating):
            return Rollable("", self.skill, unskilled.rating, unskilled.rank, unskilled.barred)
        return Rollable("", self.skill, Term("", 0), barred="Not on the sheet")
