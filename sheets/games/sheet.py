"""A sheet as shared code sees it, in neither game's words."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from fractions import Fraction
from typing import Literal, get_args

from django.db.models import Model

from engine.dice import Faces
from engine.names import name_key
from engine.plan import Term, signed
from sheets.events.rolls import AnyPlan
from sheets.models import Character, Clock, Effect, batch
from sheets.models.character import MAX_EXPERIENCE
from sheets.models.hero import score_after_resizing


@dataclass(frozen=True)
class Rollable:
    """One roll button."""

    key: str
    name: str
    rating: Term
    """The ability or Trait that it is rolled with."""
    rank: int = 0
    barred: str = ""
    """Why it cannot be rolled now, if it cannot."""
    own_rating: Term | None = None
    """The rating that it sits under, if a chip can have it rolled with another."""

    @property
    def label(self) -> str:
        """Its name under its rating's heading, where "Unskilled Rage" is just "Unskilled"."""
        return self.name.removesuffix(f" {self.key}").removesuffix(" of")


@dataclass(frozen=True)
class Rating:
    """An ability or a Trait, and the rolls that sit under it."""

    name: str
    current: int
    full: int
    maximum: int
    rollables: tuple[Rollable, ...]
    favoured: bool = False

    @property
    def term(self) -> Term:
        return Term(self.name, self.current)


@dataclass(frozen=True)
class Modifier:
    name: str
    effect: Effect
    amount: int
    skills: frozenset[str] = frozenset()
    ratings: frozenset[str] = frozenset()
    """Both hold each name’s `name_key`. With neither, it applies to every roll."""
    source: str = field(default="", compare=False)
    """Which chip or complication it is, so that an amendment can find it."""

    @classmethod
    def for_one_roll(cls, name: str, effect: Effect, amount: int) -> "Modifier":
        return cls(name, effect, amount, source=f"named:{name_key(name)}")

    @property
    def is_narrow(self) -> bool:
        return bool(self.skills or self.ratings)

    @property
    def signed_amount(self) -> str:
        return signed(self.amount * self.effect.sign)

    def applies_to(self, rollable: Rollable) -> bool:
        return (
            not self.is_narrow
            or name_key(rollable.name) in self.skills
            or name_key(rollable.rating.name) in self.ratings
        )


@dataclass(frozen=True)
class Attempt:
    """A roll about to be made, with whatever its occasion adds."""

    rollable: Rollable
    extra: tuple[Modifier, ...] = ()
    title: str = ""
    note: str = ""
    in_combat: bool = False
    fixed: AnyPlan | None = None
    """The plan of a roll that nothing modifies, and that spends nothing."""
    can_be_amended: bool = True

    @property
    def name(self) -> str:
        return self.title or self.rollable.name


def folded(names: list[str]) -> frozenset[str]:
    return frozenset(map(name_key, names))


CHIP_SOURCE = "chip:"


class Place(Enum):
    """Where a chip is on the sheet."""

    FIRST = auto()
    """In the dock, before the tray's button."""
    LAST = auto()
    POWER = auto()
    """In the tray, as the power that has its key."""
    OTHER = auto()


@dataclass(frozen=True)
class Power:
    """Something in the tray. It is armed if a chip has its key, and otherwise only announced."""

    key: str
    section: str
    name: str
    text: str = ""
    skills: tuple[str, ...] = ()


@dataclass(frozen=True)
class Chip:
    """Something that a player arms for one roll."""

    key: str
    name: str
    effect: Effect | None
    """None for a chip that has skills rolled with another rating, whose name is its key."""
    steps: tuple[int, ...] = (1,)
    """The amount after each tap. One tap more disarms it."""
    skills: frozenset[str] = frozenset()
    family: str = ""
    """Arming a chip disarms the others of its family."""
    spoken: bool = False
    """It stands for something that the GM said aloud, so the log names who set it."""
    place: Place = Place.POWER

    @property
    def source(self) -> str:
        return f"{CHIP_SOURCE}{self.key}"

    @property
    def badges(self) -> list[str]:
        return [signed(step * self.effect.sign) if self.effect else "✓" for step in self.steps]

    def badge(self, state: int) -> str:
        return self.badges[state - 1] if state else ""

    def amount(self, state: int) -> int:
        """What so many taps give. One too many disarms it."""
        return self.steps[state - 1] if 0 < state <= len(self.steps) else 0

    def displaces(self, other: "Chip") -> bool:
        return other == self or bool(self.family and other.family == self.family)

    def worth(self, amount: int) -> int:
        """The sheet may have been edited since the tap, and the sheet decides."""
        return amount if amount in self.steps else self.steps[-1]

    def state(self, amount: int) -> int:
        """How many taps give this amount. 0 is disarmed."""
        return amount and self.steps.index(self.worth(amount)) + 1


@dataclass(frozen=True)
class Odds:
    """A plan as a button shows it."""

    badge: str
    size: str
    """The badge in words."""
    chance: Fraction
    exceptional: Fraction | None = None
    note: str = ""

    def bare(self) -> "Odds":
        return replace(self, note="")


@dataclass(frozen=True)
class Gauge:
    """A track of marks, such as an ability's points or a character's health."""

    name: str
    filled: int
    size: int


@dataclass(frozen=True)
class Tracker:
    """A number that changes in play, and the stored field that holds it."""

    key: str
    name: str
    holder: Model
    field: str
    high: int
    shows_high: bool = True
    is_penalty: bool = False
    """People write it with a minus, so "-2" could mean 2 or 2 fewer."""
    harm_sign: int = 0
    """Which way harm moves it, if reaching the end fells the character."""
    is_currency: bool = False
    """What has been spent of it cannot be taken back."""

    @property
    def value(self) -> int:
        return int(getattr(self.holder, self.field))

    @property
    def healthy(self) -> int | None:
        """Its value on a character who is unhurt, if it tells of harm."""
        return self.high if self.harm_sign < 0 else 0 if self.harm_sign or self.is_penalty else None

    def within(self, value: int) -> int:
        return max(0, min(self.high, value))

    def after(self, amount: int, is_step: bool) -> int:
        return self.within(self.value + amount if is_step else amount)

    def fells(self, value: int, high: int) -> bool:
        return bool(self.harm_sign) and value == (high if self.harm_sign > 0 else 0)

    def resized(self, value: int, old_high: int, new_high: int) -> int:
        """A value after the top of the range has moved. Harm that was taken stays taken."""
        if self.harm_sign < 0:
            return score_after_resizing(value, old_high, new_high)
        return min(value, new_high)

    def store(self, value: int) -> None:
        setattr(self.holder, self.field, value)
        batch.change(self.holder, self.field)


def experience(character: Character) -> Tracker:
    return Tracker(
        "experience", "XP", character, "experience", MAX_EXPERIENCE, False, is_currency=True
    )


def boxes_of(clock: Clock) -> Tracker:
    return Tracker("filled", clock.name, clock, "filled", clock.size)


@dataclass(frozen=True)
class Setting:
    """A choice on a character that an entry can change, so that undoing it must change it back."""

    key: str
    value: int
    store: Callable[[int], None]


Flag = Literal["hidden", "lurking", "off_stage"]
FLAGS: tuple[Flag, ...] = get_args(Flag)


def flag(character: Character, name: Flag) -> Setting:
    def store(value: int) -> None:
        setattr(character, name, bool(value))
        batch.change(character, name)

    return Setting(name, int(getattr(character, name)), store)


@dataclass(frozen=True)
class Example:
    """A roll that shows a stranger the game, on the home page."""

    character: str
    rollable: Rollable
    complication: str
    faces: Faces
