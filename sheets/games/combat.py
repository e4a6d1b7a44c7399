"""How a game fights, as shared code sees it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, Generic, TypeVar

from sheets.events.rolls import Fallen
from sheets.games.sheet import Attempt, Rollable, Setting
from sheets.models import Character

C = TypeVar("C", bound=Character)


@dataclass(frozen=True)
class Answer:
    """A hit that the defender answers with a roll."""

    skill: str


@dataclass(frozen=True)
class Damage:
    """An attack's damage, which lands at once."""

    tracker: str
    amount: int


class Chooser(Enum):
    ATTACKER = auto()
    DEFENDER = auto()


@dataclass(frozen=True)
class Cost:
    """A hit's cost: `amount` on whichever of the trackers the chooser picks."""

    chooser: Chooser
    trackers: Sequence[str]
    amount: int


class Combat(ABC, Generic[C]):
    shares_initiative: ClassVar[bool]
    """Whether NPCs made together roll initiative together."""
    fallen: ClassVar[Fallen]

    @abstractmethod
    def is_fallen(self, character: C) -> bool: ...

    @abstractmethod
    def initiative(self, character: C, rollables: Mapping[str, Rollable]) -> Attempt: ...

    def initiative_note(self, initiative: int) -> str:
        return ""

    @abstractmethod
    def attacks(
        self, attacker: C, rollables: Mapping[str, Rollable], target: C
    ) -> dict[str, Attempt]:
        """Each way to attack, by its key, the usual one first. `rollables` is by name."""

    def take_up(self, attacker: C, attack_key: str) -> list[tuple[Setting, int]]:
        """The settings that an attack needs, each with its value."""
        return []

    @abstractmethod
    def after_hit(self, attack: str, total: int) -> Answer | Damage:
        """What follows from the attack of this name, if its roll succeeds with this total."""

    def after_defence(self, succeeded: bool) -> Cost:
        """Only a game whose hits lead to a `Answer` is asked."""
        raise NotImplementedError
