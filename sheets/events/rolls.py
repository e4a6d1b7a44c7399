"""A roll, and what is left of it for someone who may not see all of it."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction

from engine.dice import Faces
from engine.plan import Outcome, Term, Verdict
from engine.qwixalted.roll import PoolPlan
from engine.xceptional.combat import InitiativePlan
from engine.xceptional.house import PlainPlan
from engine.xceptional.roll import TargetPlan
from sheets.models import Effect

AnyPlan = PoolPlan | TargetPlan | InitiativePlan | PlainPlan


class Fallen(StrEnum):
    """Each game's word for being out of the fight."""

    DOWN = "down"
    UNCONSCIOUS = "unconscious"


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
class Applied:
    """A modifier as it stood when a roll was made."""

    name: str
    effect: Effect
    amount: int
    source: str
    """Which chip or complication it is. Empty for a wound, a weapon or a defence."""
    only_with: tuple[str, ...] = ()
    """The keys of the ratings that it hits, if it hits only some."""


@dataclass(frozen=True)
class Basis:
    """What a roll was planned from, so that it can be planned again."""

    skill: str
    rating: Term
    rank: int
    modifiers: tuple[Applied, ...]
    other_ratings: tuple[Term, ...]
    """Those that a chip can put in its own rating's place."""
    in_combat: bool


@dataclass(frozen=True)
class Amendment:
    by: tuple[str, ...]
    first_plan: AnyPlan
    chips_added: dict[str, int] = field(default_factory=dict)
    """For each chip that came later than the roll, the table's last event at that time."""


@dataclass(frozen=True)
class BlindRoll:
    """Who rolled what, without the dice or the result."""

    character: str
    skill: str
    target: str = ""
    is_foe: bool = False


@dataclass(frozen=True)
class SecretRoll:
    """Only the fact that somebody rolled."""


@dataclass(frozen=True)
class Roll:
    character: str
    skill: str
    plan: AnyPlan
    faces: Faces
    """Every die in the order thrown. An amendment may have set the last ones aside."""
    verdict: Verdict | None
    chance: Fraction | None
    """The plan gives this and the verdict too. They are stored for the database to count."""
    by_hand: bool = False
    spent: Spent = Spent()
    target: str = ""
    target_id: int | None = None
    is_foe: bool = False
    damage: int | None = None
    """What an attack did, in a game where damage lands at once."""
    damage_by: str = ""
    """The GM who set the damage, if the dice did not."""
    fell: Fallen | None = None
    basis: Basis | None = None
    """None if it cannot be amended."""
    amendment: Amendment | None = None
    in_contest: bool = False
    """Its own verdict is not shown, as the contest's is the one that counts."""
    unseen: bool = False
    """Made by a foe that is kept hidden, so the players are not even told of a secret roll."""

    @property
    def outcome(self) -> Outcome:
        return self.outcome_by(self.plan)

    def outcome_by(self, plan: AnyPlan) -> Outcome:
        return plan.resolve(self.faces[: plan.dice])

    def shown_by(self, plan: AnyPlan) -> Outcome:
        outcome = self.outcome_by(plan)
        return replace(outcome, verdict=None, remark="") if self.in_contest else outcome

    @property
    def shown(self) -> Outcome:
        return self.shown_by(self.plan)

    @property
    def succeeded(self) -> bool:
        return self.verdict in (Verdict.SUCCESS, Verdict.EXCEPTIONAL)

    @property
    def likelihood(self) -> Fraction | None:
        """The chance of failing, or of succeeding this well. None if it shows no verdict."""
        if not (self.verdict and isinstance(self.plan, PoolPlan | TargetPlan)) or self.in_contest:
            return None
        if self.succeeded:
            return self.plan.chance_of_success_like(self.outcome)
        return 1 - self.plan.chance

    @property
    def luck(self) -> float | None:
        likelihood = self.likelihood
        return float((1 if self.succeeded else -1) / likelihood) if likelihood else None

    @property
    def blind(self) -> BlindRoll:
        return BlindRoll(self.character, self.skill, self.target, self.is_foe)


@dataclass(frozen=True)
class InitiativeRoll(Roll):
    """It stays out of the log, where one entry gives everyone's initiative."""
