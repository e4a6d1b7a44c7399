import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from django.db import models
from django.db.models import Q
from django.utils.functional import cached_property

from engine.names import isolated
from sheets import limits
from sheets.models.fields import Line, Number, Text
from sheets.models.seat import Seat
from sheets.models.sql import Query
from sheets.models.table import Table

if TYPE_CHECKING:
    from django_stubs_ext.db.models.manager import RelatedManager

MAX_EXPERIENCE = 9999
MAX_FLAT_RATING = 20


class Character(models.Model):
    """What the characters of both games share. `Hero` and `Exalt` extend it."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="characters")
    seat = models.ForeignKey(Seat, models.SET_NULL, related_name="characters", null=True)
    """Who plays it. Without a seat it is an NPC, or on offer."""
    name = Line()
    concept = Line(max_length=limits.LINE_LENGTH, blank=True)
    experience = Number(low=0, high=MAX_EXPERIENCE, default=0)
    notes = Text()
    armed = models.JSONField(default=dict)
    """The chips armed for the next roll: for each chip's key, its amount and who armed it."""
    retired = models.BooleanField(default=False)
    is_npc = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)
    lurking = models.BooleanField(default=False)
    """Kept hidden on purpose: neither a fight nor its own attack shows it."""
    off_stage = models.BooleanField(default=False)
    """An NPC that is in no list but the GM's own of those off stage. It is hidden too."""
    sitting_out = models.BooleanField(default=False)
    """Its player is away, so "everyone" leaves it out, and it has no turn."""
    flat_rating = Number(low=0, high=MAX_FLAT_RATING, null=True)
    """A quick NPC's one number for every roll: its dice, or its rank. A full sheet has none."""
    band = models.PositiveIntegerField(null=True)
    """Shared by NPCs that were made together."""

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(is_npc=True, seat=None) | Q(is_npc=False, hidden=False),
                name="only_npcs_hide_and_none_has_a_player",
            )
        ]

    def __str__(self) -> str:
        return isolated(self.name)

    @property
    def band_name(self) -> str:
        """Its name without the number that tells it from the rest of its band."""
        return re.sub(r" \d+$", "", self.name)

    def shares_a_player_with(self, other: "Character") -> bool:
        return self.seat_id is not None and self.seat_id == other.seat_id and self.pk != other.pk

    @cached_property
    def loaded(self) -> dict[type, list[Any]]:
        """The entries read so far, by model."""
        return {}


def played_by(seat: Seat) -> models.QuerySet[Character]:
    return seat.characters.filter(retired=False).order_by("pk")


def unclaimed(table: Table) -> models.QuerySet[Character]:
    """The party's characters that no player has: a GM's, and those on offer."""
    return table.characters.filter(Q(seat=None) | Q(seat__is_gm=True), is_npc=False)


class Entry(models.Model):
    """A line on a character's sheet. Removing one marks it, so that it can come back."""

    name = Line()
    removed = models.BooleanField(default=False)

    class Meta:
        abstract = True
        ordering = ["id"]

    def __str__(self) -> str:
        return isolated(self.name)


E = TypeVar("E", bound=Entry)


def listed(entries: "RelatedManager[E]") -> list[E]:
    """All of a character's entries of one kind, read once, so that changes to them are shared."""
    character, model = entries.instance, entries.model  # type: ignore[attr-defined]
    if model not in character.loaded:
        character.loaded[model] = _entries_of_one(model)(character.pk)
    found: list[E] = character.loaded[model]
    return found


def kept(entries: "RelatedManager[E]") -> list[E]:
    return [entry for entry in listed(entries) if not entry.removed]


def preload(table_id: int, characters: Mapping[int, Character], model: type[Entry]) -> None:
    """Read the entries of a table's characters in one query, for `listed` to find.

    One who has just left the stage gets none here, so `listed` reads theirs.
    """
    for entry in _entries_at_table(model)(table_id):
        if owner := characters.get(entry.character_id):
            owner.loaded.setdefault(model, []).append(entry)


def load(characters: Iterable[Character], *entry_models: Any) -> None:
    """`preload` for any characters, on stage or not."""
    characters = list(characters)
    for model in entry_models:
        owners = {c.pk: c for c in characters if model not in c.loaded}
        for owner in owners.values():
            owner.loaded[model] = []
        for entry in model.objects.filter(character__in=list(owners)):
            owners[entry.character_id].loaded[model].append(entry)


@cache
def _entries_of_one(model: Any) -> Query[Any]:
    return Query(model, "WHERE character_id = %s ORDER BY id")


@cache
def _entries_at_table(model: Any) -> Query[Any]:
    present = "SELECT id FROM sheets_character WHERE table_id = %s AND NOT (retired OR off_stage)"
    return Query(model, f"WHERE character_id IN ({present}) ORDER BY id")
