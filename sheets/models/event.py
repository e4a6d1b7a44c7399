from enum import IntFlag, auto

from django.db import models
from django.utils import timezone

from sheets.models.character import Character
from sheets.models.seat import Seat
from sheets.models.table import Table


class Visibility(models.TextChoices):
    EVERYONE = "everyone"
    GM_AND_ME = "private", "GM and me"
    ONLY_GM = "blind", "Only the GM"


class Change(IntFlag):
    """What an event changed, so that the stream sends only the panels that show it."""

    NOTHING = 0
    ODDS = auto()
    """What bears on the next roll: of the event's character, or of all if it has none."""
    CHARACTER = auto()
    """What is written on the event's character's sheet."""
    COMPLICATIONS = auto()
    PARTY = auto()
    SEATS = auto()
    """Who may see what. Open streams are authorised again."""
    PRESENCE = auto()
    """Never stored: presence is not an event."""


class Event(models.Model):
    """One thing that happened at a table. Events are never changed or deleted."""

    class Kind(models.TextChoices):
        ROLL = "roll"
        NEWS = "news"
        """One sentence in the log."""
        SILENT = "silent"
        """A change that moves panels and stays out of the log."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=12, choices=Kind)
    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="+", db_index=False)
    tap = models.CharField(max_length=100)
    """The action, and the key that the browser gave the tap. A repeat is the same tap."""
    character = models.ForeignKey(
        Character, models.RESTRICT, related_name="+", null=True, db_index=False
    )
    visibility = models.CharField(max_length=12, choices=Visibility, default=Visibility.EVERYONE)
    changes = models.PositiveIntegerField(default=0)
    details = models.JSONField(default=dict)
    """The names as they were, and what was rolled, changed or spent."""
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="events_in_order"),
            models.UniqueConstraint(fields=["seat", "tap"], name="one_event_per_tap"),
        ]
        indexes = [models.Index(fields=["character", "kind", "number"], name="character_events")]

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"
