from enum import IntFlag
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from sheets.models.character import Character
from sheets.models.fields import Line
from sheets.models.seat import Seat
from sheets.models.table import Table
from sheets.models.visibility import Visibility


class Change(IntFlag):
    """What an event changed, so that the stream sends only the panels that show it.

    Events store these numbers.
    """

    NOTHING = 0
    ODDS = 1
    """What bears on the next roll: of the event's character, or of all if it has none."""
    CHARACTER = 2
    """What is written on the sheet: of the event's character, or of all if it has none."""
    COMPLICATIONS = 4
    PARTY = 8
    NPC_ODDS = 16
    PROMPTS = 32
    FIGHT = 64
    TABLE = 128
    SEATS = 256
    """Who may see what. Open streams are authorised again."""
    DISCORD = 512
    CHIPS = 1024
    """Which chips the event's character has armed."""
    PRESENCE = 2048
    """Never stored: presence is not an event."""
    PREFERENCES = 4096
    """What the event's seat has chosen for itself."""
    CLOCKS = 8192
    FIRST_ROLL = 16384
    """Play has begun for the event's character."""
    SCENES = 1 << 16
    """What the GM has prepared, and which of it is being played."""
    KNOCKS = 1 << 20
    """Who is asking to be let back in."""
    HANDOUTS = 1 << 17
    """What the party can read."""


class Event(models.Model):
    """One thing that happened at a table. `sheets.events` reads and writes its facts."""

    # Events leave only with their table. Nothing cascades to or from them otherwise, which lets
    # Django delete a long log without loading it.
    table = models.ForeignKey(Table, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=32)
    seat = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+", db_index=False)
    tap = models.CharField(max_length=100)
    """The action, and the key that the browser gave the tap. A repeat is the same tap."""
    character = models.ForeignKey(
        Character, models.DO_NOTHING, related_name="+", db_index=False, null=True
    )
    visibility = models.CharField(max_length=12, choices=Visibility, default=Visibility.EVERYONE)
    confidant = models.ForeignKey(
        Seat, models.DO_NOTHING, related_name="+", db_index=False, null=True
    )
    """The seat that a secret roll was made for: the "me" of "GM and me"."""
    changes = models.PositiveIntegerField(default=0)
    by = Line(blank=True)
    """The seat's name at the time."""
    details = models.JSONField(default=dict)
    about = models.PositiveIntegerField(null=True)
    """The number of the event that this one changes, so that the stream draws it again."""
    cause = models.PositiveIntegerField(null=True)
    """The number of the event that brought this one about. It stands or falls with that one."""
    opens_session = models.PositiveIntegerField(null=True)
    """The number of the session that begins here. Marking the event costs a roll no query."""
    luck = models.FloatField(null=True)
    """For ranking rolls: N for a success that comes one time in N, and −N for such a failure."""
    revealed = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    decoded: Any = None
    """The codec's cache of the payload."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="events_in_order"),
            models.UniqueConstraint(fields=["seat", "tap"], name="one_event_per_tap"),
            models.UniqueConstraint(
                fields=["table", "opens_session"],
                condition=Q(opens_session__isnull=False),
                name="sessions",
            ),
        ]
        indexes = [
            models.Index(fields=["character", "kind", "number"], name="character_events"),
            models.Index(fields=["table", "number"], condition=Q(kind="scene"), name="scenes"),
            models.Index(
                fields=["table", "number"], condition=Q(kind="fight_ended"), name="fights"
            ),
            models.Index(
                fields=["confidant"], condition=Q(confidant__isnull=False), name="confidants"
            ),
            models.Index(
                fields=["table", "cause"], condition=Q(cause__isnull=False), name="consequences"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"

    @property
    def stamp(self) -> str:
        """Tells it from an event that had its number before a backup was restored."""
        return f"{round(self.created.timestamp() * 1000):x}"

    @property
    def audience(self) -> Visibility:
        return Visibility.EVERYONE if self.revealed else Visibility(self.visibility)

    @property
    def is_secret(self) -> bool:
        return self.audience != Visibility.EVERYONE
