"""How a game fights, as shared code sees it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, Generic, TypeVar

from sheets.games.sheet import Attempt, Rollable
from sheets.models import Character

C = TypeVar("C", bound=Character)


@dataclass(frozen=True)
class Defence:
    """A hit that the defender answers with a roll."""

    skill: str


class Chooser(Enum):
    ATTACKER = auto()
    DEFENDER = auto()
    GM = auto()
    """The GM may also change the amount."""


@dataclass(frozen=True)
class Harm:
    """A hit's cost: `amount` on whichever of the trackers the chooser picks."""

    chooser: Chooser
    trackers: Sequence[str]
    amount: int


class Combat(ABC, Generic[C]):
    shares_initiative: ClassVar[bool]
    """Whether NPCs made together roll initiative together."""
    harm_sign: ClassVar[int]
    """Which way harm moves a tracker."""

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

    def take_up(self, attacker: C, attack_key: str) -> bool:
        """Ready what an attack needs. Returns whether that changed the sheet."""
        return False

    @abstractmethod
    def after_hit(self, attack_key: str, total: int) -> Defence | Harm: ...

    def after_defence(self, succeeded: bool) -> Harm:
        """Only a game whose hits lead to a `Defence` is asked."""
        raise NotImplementedError
