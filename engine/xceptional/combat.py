"""Initiative, answering a hit, and falling unconscious."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from engine.dice import Faces
from engine.plan import Outcome, Term, check_throw
from engine.xceptional.heroes import STYLES
from engine.xceptional.roll import d5

POINTS_PER_HIT = 1


@dataclass(frozen=True)
class InitiativePlan:
    """One d5, highest first. Nothing modifies it, and it neither succeeds nor fails."""

    dice: ClassVar[int] = 1
    chance: ClassVar[None] = None
    terms: ClassVar[tuple[Term, ...]] = ()
    arithmetic: ClassVar[str] = "One d5, highest first"
    limits: ClassVar[tuple[str, ...]] = ()

    def resolve(self, faces: Faces) -> Outcome:
        check_throw(faces, self.dice)
        die = d5(faces[0])
        return Outcome((die,), die.value, None, f"{die.value}, {movement(die.value)}")


def movement(initiative: int) -> str:
    """On a map a character may move their initiative in inches, and 1 on a 0."""
    return f"moves {max(initiative, 1)}″"


def answer_to(attack: str) -> str:
    """The rank that the defender rolls to control the hit."""
    return next(style.answer for style in STYLES if style.attack == attack)


def is_unconscious(current_scores: Iterable[int]) -> bool:
    return 0 in current_scores
