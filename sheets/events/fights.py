"""What happens to a fight's order, and to those in it together."""

from dataclasses import dataclass
from enum import StrEnum

from engine.dice import Faces


class Occasion(StrEnum):
    START = "start"
    REROLL = "reroll"
    JOIN = "join"


@dataclass(frozen=True)
class Speed:
    """One initiative roll."""

    characters: tuple[str, ...]
    """Several, if a band shared it."""
    total: int
    faces: Faces
    by_hand: bool


@dataclass(frozen=True)
class Initiative:
    occasion: Occasion
    speeds: tuple[Speed, ...]


@dataclass(frozen=True)
class PartyHealed:
    pass


@dataclass(frozen=True)
class FallenCleared:
    characters: tuple[str, ...]


@dataclass(frozen=True)
class Struck:
    """What the players are told of damage from a foe that they cannot see."""

    victim: str
    amount: int
