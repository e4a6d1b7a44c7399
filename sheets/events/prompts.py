"""Every kind of prompt: what the table can be waiting for."""

from dataclasses import dataclass

from sheets.models import Visibility


@dataclass(frozen=True)
class Request:
    """The GM has asked for a roll."""

    skill: str
    rating: str = ""
    """What someone without the skill rolls Unskilled with."""
    visibility: Visibility = Visibility.EVERYONE
    complication: str = ""
    weight: int = 1
    """A complication for this roll alone."""


@dataclass(frozen=True)
class Defence:
    """A hit calls for the defender's answering roll."""

    skill: str
    attacker: str
    attacker_id: int


@dataclass(frozen=True)
class Harm:
    """A hit's cost is waiting to be put on one of some trackers."""

    trackers: tuple[str, ...]
    amount: int
    attacker: str
    attacker_id: int


Question = Request | Defence | Harm
