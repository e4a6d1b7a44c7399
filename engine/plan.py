"""What a roll is in either game: a plan, which turns thrown faces into an outcome.

The odds on a button and the roll behind it come from the same plan, so they cannot disagree.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Protocol

from engine.dice import FACES, Faces, dice_in_words
from engine.names import isolated


@dataclass(frozen=True)
class Term:
    """A named number in a roll's arithmetic."""

    name: str
    amount: int

    def __str__(self) -> str:
        """As it stands in a sum, after its sign."""
        return f"{isolated(self.name)} {abs(self.amount)}"


class Verdict(StrEnum):
    FAILURE = "Failure"
    SUCCESS = "Success"
    EXCEPTIONAL = "Exceptional success"


@dataclass(frozen=True)
class Die:
    """A thrown die: the face that shows, and what the game counts it as."""

    face: int
    value: int
    meaning: str


@dataclass(frozen=True)
class Outcome:
    dice: tuple[Die, ...]
    total: int
    verdict: Verdict | None
    """None for a roll that neither succeeds nor fails."""
    tally: str
    """How the dice came to the verdict, such as "5 successes"."""
    remark: str = ""


class Plan(Protocol):
    @property
    def dice(self) -> int:
        """How many dice to throw."""

    @property
    def chance(self) -> Fraction | None:
        """The exact chance of success, if the roll can succeed or fail."""

    @property
    def terms(self) -> tuple[Term, ...]:
        """Every number that went in, signed."""

    @property
    def arithmetic(self) -> str:
        """The sum that gives the target or the pool, with every term named."""

    @property
    def limits(self) -> tuple[str, ...]:
        """A sentence for each cap or minimum that changed the sum."""

    def resolve(self, faces: Faces) -> Outcome:
        """Judge a throw. Raises ValueError if it is not `dice` faces of a six-sided die."""


def check_throw(faces: Faces, count: int) -> None:
    if len(faces) != count:
        raise ValueError(f"This roll takes {dice_in_words(count)}, not {len(faces)}.")
    if not set(faces) <= set(FACES):
        raise ValueError("A die shows 1 to 6.")


def total(terms: Iterable[Term]) -> int:
    return sum(term.amount for term in terms)


def written(number: int) -> str:
    """A number with a true minus sign."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else written(number)


def written_on(terms: Iterable[Term]) -> str:
    """Terms as the tail of a sum: " + Stunt 2 − Rain 1"."""
    return "".join(f" {'−' if t.amount < 0 else '+'} {t}" for t in terms)
