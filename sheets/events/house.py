"""What happens under the house rules for contests, clocks and durations."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Side:
    character: str
    """Empty for a hidden NPC."""
    skill: str


@dataclass(frozen=True)
class ContestCalled:
    first: Side
    second: Side


@dataclass(frozen=True)
class ContestSettled:
    winner: Side
    loser: Side
    is_tie: bool
    margin: int | None
    """None if there is none, or if it would give a secret roll away."""


@dataclass(frozen=True)
class ClockStarted:
    name: str
    size: int


@dataclass(frozen=True)
class ClockStepped:
    name: str
    filled: int
    size: int


@dataclass(frozen=True)
class ClockFilled:
    name: str


@dataclass(frozen=True)
class ClockRevealed:
    name: str
    filled: int
    size: int


@dataclass(frozen=True)
class ClockRemoved:
    name: str


@dataclass(frozen=True)
class ComplicationExpired:
    name: str


Headline = ContestSettled | ClockFilled
"""The results that the log makes much of."""
