"""The one interface through which shared code reaches a game."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Generic, TypeVar

from django.db.models import QuerySet
from django.utils.functional import cached_property

from engine.contest import Strength
from engine.plan import Outcome
from sheets.events.rolls import AnyPlan
from sheets.games.combat import Combat
from sheets.games.creation import CreationForm
from sheets.games.npcs import NpcForm
from sheets.games.odds_page import OddsPage
from sheets.games.parts import Part
from sheets.games.sheet import (
    FLAGS,
    Chip,
    Example,
    Gauge,
    Modifier,
    Odds,
    Power,
    Rating,
    Rollable,
    Setting,
    Tracker,
    flag,
)
from sheets.models import Character, Effect, Entry
from sheets.models.character import load, preload
from sheets.models.sql import Query

C = TypeVar("C", bound=Character)
P = TypeVar("P", bound=AnyPlan)


class Game(ABC, Generic[C, P]):
    slug: ClassVar[str]
    title: ClassVar[str]
    pitch: ClassVar[str]
    a_character: ClassVar[str]
    """What the home page offers to make."""
    example: ClassVar[Example]
    model: type[C]

    skill_word: ClassVar[str]
    rating_word: ClassVar[str]
    """The game's own words for the things that are rolled, and for what they sit under."""
    weights: ClassVar[Mapping[Effect, int]]
    """The effects that the GM can lay on rolls, and the most that each can weigh."""
    suggestions: ClassVar[Sequence[str]]

    basics: ClassVar[Part]
    parts: ClassVar[Sequence[Part]]
    rolled_from: ClassVar[Sequence[type[Entry]]]
    """The entries that roll buttons are made from."""
    tracked_in: ClassVar[Sequence[type[Entry]]]
    """The entries that hold trackers and settings."""
    boosted_by: ClassVar[Sequence[type[Entry]]] = ()
    """The entries that chips are made from."""
    help_dice: ClassVar[int] = 0
    """What one character can lend another."""
    has_unskilled: ClassVar[bool] = False
    """Whether a skill can be missing from a sheet. Each rating's name then keys a roll for that."""
    shares_odds: ClassVar[bool] = False
    """Whether all that sits under a rating has its odds, unless a modifier singles one out."""
    tray_title: ClassVar[str]
    price_source: ClassVar[str]
    """Where the prices in experience come from, or that there are none."""
    combat: Combat[C]
    npc_form: type[NpcForm[C]]
    creation_form: ClassVar[type[CreationForm]]
    odds_page: ClassVar[OddsPage]

    def characters(self, table_id: int) -> QuerySet[C]:
        everyone: QuerySet[Any] = self.model._default_manager.all()
        return everyone.filter(table_id=table_id, retired=False).order_by("pk")

    def character(self, table_id: int, character_id: int) -> C | None:
        return self._one.first(table_id, character_id)

    def cast(self, table_id: int) -> dict[int, C]:
        """The characters on stage by id, with what their buttons and gauges are made from."""
        characters = {character.pk: character for character in self._all(table_id)}
        for model in self.rolled_from:
            preload(table_id, characters, model)
        return characters

    def on_stage(self, table_id: int) -> dict[int, C]:
        """`cast` for rules that roll nothing, which is quicker where skills are many."""
        characters = {character.pk: character for character in self._all(table_id)}
        for model in set(self.tracked_in) & set(self.rolled_from):
            preload(table_id, characters, model)
        return characters

    def tracked(self, ids: Collection[int]) -> dict[int, C]:
        """Some characters by id, even retired ones, with their trackers and settings."""
        found: QuerySet[Any] = self.model._default_manager.filter(pk__in=ids)
        characters = {character.pk: character for character in found}
        load(characters.values(), *self.tracked_in)
        return characters

    @cached_property
    def _all(self) -> Query[C]:
        return Query(self.model, "WHERE table_id = %s AND NOT (retired OR off_stage) ORDER BY id")

    @cached_property
    def _one(self) -> Query[C]:
        return Query(self.model, "WHERE table_id = %s AND id = %s AND NOT retired")

    @abstractmethod
    def describe(self, character: C) -> str:
        """What kind of character it is, in a few words."""

    @abstractmethod
    def condition(self, character: C) -> str:
        """How the character is doing, in a few words."""

    @abstractmethod
    def gauges(self, character: C) -> tuple[Gauge, ...]:
        """The state that the rest of the party can see."""

    @abstractmethod
    def trackers(self, character: C) -> tuple[Tracker, ...]: ...

    def settings(self, character: C) -> tuple[Setting, ...]:
        return tuple(flag(character, name) for name in FLAGS)

    def facts(self, character: C) -> list[tuple[str, object]]:
        """Labelled values for the sheet's profile."""
        return []

    @abstractmethod
    def ratings(self, character: C) -> tuple[Rating, ...]: ...

    @abstractmethod
    def plain_roll(self, rollables: Mapping[str, Rollable]) -> Rollable:
        """What a quick NPC's one button rolls."""

    @abstractmethod
    def chips(self, character: C) -> tuple[Chip, ...]: ...

    @abstractmethod
    def powers(self, character: C) -> list[Power]:
        """What the tray lists, in sections."""

    def standing_modifiers(self, character: C) -> tuple[Modifier, ...]:
        """What the sheet itself does to every roll."""
        return ()

    @abstractmethod
    def plan(
        self, rollable: Rollable, modifiers: Sequence[Modifier], in_combat: bool = False
    ) -> P: ...

    @abstractmethod
    def odds(self, plan: P) -> Odds: ...

    @abstractmethod
    def plain_plan(self, dice: int) -> AnyPlan:
        """Some dice with no skill, read as the game reads them."""

    @abstractmethod
    def strength(self, outcome: Outcome) -> Strength:
        """What a roll is worth in a contest."""

    @abstractmethod
    def strengths(self, plan: P) -> Mapping[Strength, Fraction]:
        """The chance of each strength."""

    @abstractmethod
    def progress(self, outcome: Outcome) -> int:
        """How many boxes of a clock a roll fills."""

    @abstractmethod
    def check(self, character: C, entries: Mapping[str, Sequence[Any]]) -> None:
        """Raise ValidationError unless these entries, by part, make a whole sheet."""

    @abstractmethod
    def hints(self, character: C, entries: Mapping[str, Sequence[Any]]) -> list[str]:
        """Where the sheet departs from the starting rules."""

    def price(self, character: C, part: Part, rating: int) -> int | None:
        """The suggested price of reaching a rating in a part, or of one of its powers."""
        return None

    def highest(self, character: C, part: Part) -> int:
        """The top rating that experience can buy in a part."""
        field: Any = part.form.base_fields[part.rated]
        return int(field.max_value)

    @abstractmethod
    def settle(self, character: C, changed: C | Entry, field: str, before: Any) -> None:
        """Keep the rest of the sheet in step with a field about to be saved, or refuse it."""
