"""Every kind of prompt: what the table can be waiting for."""

from dataclasses import dataclass

from sheets.models import Visibility


@dataclass(frozen=True)
class Request:
    """The GM has asked for a roll, or someone has called a contest."""

    skill: str
    """Empty for any skill."""
    rating: str = ""
    """What someone without the skill rolls Unskilled with."""
    visibility: Visibility = Visibility.EVERYONE
    complication: str = ""
    weight: int = 1
    """A complication for this roll alone."""
    alternatives: tuple[str, ...] = ()
    """Other skills that may be rolled instead."""
    alternative_ratings: tuple[str, ...] = ()
    """The `rating` for each of those."""
    clock_id: int | None = None
    is_contest: bool = False
    rival: str = ""
    """Whom a contest is against. Empty if they are hidden."""

    @property
    def skills(self) -> tuple[str, ...]:
        return (self.skill, *self.alternatives) if self.skill else ()

    @property
    def ratings(self) -> dict[str, str]:
        return dict(zip(self.skills, (self.rating, *self.alternative_ratings), strict=False))

    @property
    def title(self) -> str:
        return " or ".join(self.skills) or "Any skill"


@dataclass(frozen=True)
class Defence:
    """A hit calls for the defender's answering roll."""

    skill: str
    attacker: str
    """Empty if the attacker is hidden."""
    attacker_id: int


@dataclass(frozen=True)
class Harm:
    """A hit's cost is waiting to be put on one of some trackers."""

    trackers: tuple[str, ...]
    amount: int
    attacker: str
    attacker_id: int


Question = Request | Defence | Harm
