from collections.abc import Collection, Hashable
from typing import Literal

from django.db import models

from engine.names import name_key, name_meant, same_name
from sheets.models import batch
from sheets.models.character import Character
from sheets.models.event import Event
from sheets.models.fields import Line, Number
from sheets.models.sql import Query
from sheets.models.table import Table

Scope = Literal["skills", "ratings"]


class Effect(models.TextChoices):
    """How a modifier counts. Each game uses some of these."""

    COMPLICATION = "complication"
    ADVANTAGE = "advantage"
    PENALTY = "penalty"
    BONUS = "bonus", "Bonus dice"

    @property
    def sign(self) -> int:
        return 1 if self in (Effect.ADVANTAGE, Effect.BONUS) else -1


class Complication(models.Model):
    """Something that the GM lays on the table's rolls, for worse or for better."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    name = Line()
    effect = Line(choices=Effect, default=Effect.COMPLICATION)
    weight = Number(low=1, high=10, default=1)
    everyone = models.BooleanField(default=True)
    characters = models.JSONField(default=list)
    """Character ids: the exceptions if it is for everyone, otherwise those whom it is for."""
    skills = models.JSONField(default=list)
    ratings = models.JSONField(default=list)
    """Whole abilities or Traits, by name. With neither these nor skills, it hits every roll."""
    renamed = models.JSONField(default=dict)
    """By character id: the names that its skills and ratings have since taken on that sheet."""
    next_roll_only = models.BooleanField(default=False)
    last_round = models.PositiveIntegerField(null=True)
    """It ends with this round, or with the fight. Lasting some rounds is a house rule."""
    rounds = models.PositiveIntegerField(null=True)
    """How many the GM gave it."""
    spent_by = models.JSONField(default=list)
    """The ids of the characters who have had their one roll with it."""
    used_up = models.BooleanField(default=False)
    """Its last roll has been made."""
    origin = models.ForeignKey(Event, models.DO_NOTHING, related_name="+")
    cleared_by = models.ForeignKey(Event, models.DO_NOTHING, related_name="+", null=True)
    renews = models.BooleanField(default=False)
    """None like it was in play when it was added, so it takes the place of any that comes back."""
    cleared = models.BooleanField(default=False)
    """Out of play, for any reason. `settle_complications` has the rule."""
    helper = models.ForeignKey(Character, models.CASCADE, related_name="+", null=True)
    """Who lent it, if it is a Help die."""

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(
                fields=["table"], condition=models.Q(cleared=False), name="active_complications"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def identity(self) -> Hashable:
        """Equal for two that have one name and bear on the same rolls in the same way."""
        lists = map(frozenset, (self.characters, self.skills, self.ratings))
        return name_key(self.name), self.effect, self.everyone, self.next_roll_only, *lists

    def last_for(self, rounds: int | None, table: Table) -> None:
        """The round under way is the first. With no fight on, they count from its start."""
        self.rounds = rounds
        self.last_round = rounds and max(table.round, 1) + rounds - 1

    def awaits(self, character_id: int) -> bool:
        """Whether it still bears on this character."""
        listed = character_id in self.characters
        return listed != self.everyone and character_id not in self.spent_by

    def hits(self, scope: Scope, character_id: int = 0) -> list[str]:
        """The names of its skills or ratings, with any that a character has given them since."""
        return [*getattr(self, scope), *self.renamed.get(str(character_id), {}).get(scope, ())]

    def follow(
        self, scope: Scope, character_id: int, old: str, new: str, on_sheet: Collection[str]
    ) -> None:
        """Stay on a skill or a rating that a character renames. `on_sheet` is from before that."""
        names = self.hits(scope, character_id)
        was_hit = any(same_name(name_meant(name, on_sheet) or name, old) for name in names)
        if was_hit and not any(same_name(name, new) for name in names):
            self.renamed.setdefault(str(character_id), {}).setdefault(scope, []).append(new)
            batch.change(self, "renamed")


in_play = Query(Complication, "WHERE table_id = %s AND NOT cleared ORDER BY id")
