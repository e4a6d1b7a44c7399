from collections.abc import Mapping

from engine.plan import Term
from engine.xceptional.combat import (
    POINTS_PER_HIT,
    InitiativePlan,
    answer_to,
    is_unconscious,
    movement,
)
from engine.xceptional.heroes import ABILITIES, STYLES
from sheets.events.rolls import Fallen
from sheets.games.combat import Answer, Chooser, Combat, Cost
from sheets.games.sheet import Attempt, Rollable
from sheets.models import Hero, listed


class XceptionalCombat(Combat[Hero]):
    shares_initiative = False
    fallen = Fallen.UNCONSCIOUS

    def is_fallen(self, character: Hero) -> bool:
        return is_unconscious(score.current for score in listed(character.scores))

    def initiative(self, character: Hero, rollables: Mapping[str, Rollable]) -> Attempt:
        return Attempt(
            Rollable("", "Initiative", Term("d5", 1)), fixed=InitiativePlan(), can_be_amended=False
        )

    def initiative_note(self, initiative: int) -> str:
        return movement(initiative)

    def attacks(
        self, attacker: Hero, rollables: Mapping[str, Rollable], target: Hero
    ) -> dict[str, Attempt]:
        best_first = sorted(STYLES, key=lambda style: -rollables[style.attack].rank)
        return {s.attack: Attempt(rollables[s.attack], note=s.reach) for s in best_first}

    def after_hit(self, attack: str, total: int) -> Answer:
        return Answer(answer_to(attack))

    def after_defence(self, succeeded: bool) -> Cost:
        """The point is lost either way. Controlling the hit only wins the choice of ability."""
        return Cost(Chooser.DEFENDER if succeeded else Chooser.ATTACKER, ABILITIES, POINTS_PER_HIT)
