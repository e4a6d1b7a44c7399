"""What happens in play, other than rolls: the story, complications, requests and harm."""

from dataclasses import dataclass

from sheets.events.rolls import BlindRoll, Fallen


@dataclass(frozen=True)
class Note:
    text: str
    """Empty once it has been withdrawn."""


@dataclass(frozen=True)
class PowerUsed:
    character: str
    power: str
    text: str
    is_foe: bool


@dataclass(frozen=True)
class Scene:
    """One scene ended, and this one began."""

    title: str
    prepared_id: int | None = None


@dataclass(frozen=True)
class HandoutShown:
    handout_id: int
    title: str


@dataclass(frozen=True)
class ComplicationAdded:
    name: str
    amount: int
    everyone: bool = True
    characters: tuple[str, ...] = ()
    """The exceptions if it is for everyone, otherwise those whom it is for."""


@dataclass(frozen=True)
class ComplicationCleared:
    name: str


@dataclass(frozen=True)
class HelpLent:
    helper: str
    friend: str


@dataclass(frozen=True)
class RollRequested:
    skill: str
    characters: tuple[str, ...]
    """Empty if everyone was asked."""
    alternatives: tuple[str, ...] = ()


@dataclass(frozen=True)
class RequestWithdrawn:
    skill: str
    """Empty for a contest, in which one side's may be a secret."""


@dataclass(frozen=True)
class TrackerChanged:
    character: str
    tracker: str
    before: int
    after: int
    fell: Fallen | None = None


@dataclass(frozen=True)
class ExperienceAwarded:
    points: int


@dataclass(frozen=True)
class FightStarted:
    pass


@dataclass(frozen=True)
class FightEnded:
    pass


@dataclass(frozen=True)
class InitiativeRerolled:
    pass


@dataclass(frozen=True)
class FightJoined:
    character: str


@dataclass(frozen=True)
class FightLeft:
    character: str


@dataclass(frozen=True)
class HitLanded:
    attacker: str
    """Empty if the attacker is hidden."""
    victim: str
    amount: int
    tracker: str
    """Empty where harm has only one place to go."""
    fell: Fallen | None = None


@dataclass(frozen=True)
class HitCancelled:
    roll: BlindRoll
