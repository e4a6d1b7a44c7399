"""A roll, and what is left of it for someone who may not see all of it."""

from dataclasses import dataclass, field
from fractions import Fraction

from engine.dice import Faces
from engine.plan import Outcome, Verdict
from engine.qwixalted.roll import PoolPlan
from engine.xceptional.combat import InitiativePlan
from engine.xceptional.roll import TargetPlan

AnyPlan = PoolPlan | TargetPlan | InitiativePlan


@dataclass(frozen=True)
class ArmedChip:
    amount: int
    by: str


@dataclass(frozen=True)
class Spent:
    """What a roll used up, and so what voiding it gives back."""

    chips: dict[str, ArmedChip] = field(default_factory=dict)
    complications: tuple[int, ...] = ()


@dataclass(frozen=True)
class BlindRoll:
    """Who rolled what, without the dice or the result."""

    character: str
    skill: str
    target: str = ""


@dataclass(frozen=True)
class SecretRoll:
    """Only the fact that somebody rolled."""


@dataclass(frozen=True)
class Roll:
    character: str
    skill: str
    plan: AnyPlan
    faces: Faces
    verdict: Verdict | None
    chance: Fraction | None
    """The plan gives this and the verdict too. They are stored for the database to count."""
    by_hand: bool = False
    spent: Spent = Spent()
    target: str = ""
    target_id: int | None = None

    @property
    def outcome(self) -> Outcome:
        return self.plan.resolve(self.faces)

    @property
    def succeeded(self) -> bool:
        return self.verdict in (Verdict.SUCCESS, Verdict.EXCEPTIONAL)

    @property
    def blind(self) -> BlindRoll:
        return BlindRoll(self.character, self.skill, self.target)
