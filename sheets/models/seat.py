from django.db import models

from engine.names import isolated
from sheets.models.fields import Line
from sheets.models.table import Table
from sheets.models.visibility import Visibility


class Seat(models.Model):
    """A person's place at a table."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    name = Line()
    is_gm = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    rested_at = models.FloatField(default=0)
    """The Unix time at which its whole allowance of taps will be back."""
    last_taps = models.JSONField(default=list)
    """For each of its latest pages, the page's name and the number of its last tap that acted."""
    visibility = models.CharField(max_length=12, choices=Visibility, default=Visibility.EVERYONE)
    """Who sees its rolls."""
    private_notes = models.BooleanField(default=True)
    """A GM's lines in the log are for GMs alone."""
    offered_session = models.PositiveIntegerField(default=0)
    """The latest session whose recap it has been offered."""
    played = models.JSONField(default=list)
    """The ids of the characters that it had when it was removed."""

    def __str__(self) -> str:
        return isolated(self.name)

    @property
    def runs_a_game(self) -> bool:
        """Someone with a sheet of their own has a GM's powers, but nobody to use them on."""
        return self.is_gm and not self.table.is_solo


class Device(models.Model):
    """Links a browser, known by the hash of its cookie, to one of its seats."""

    browser = models.CharField(max_length=64)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="devices")
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    label = Line(blank=True)
    """Such as "Safari on iPhone"."""
    added = models.DateTimeField(null=True)
    """Unknown for those of the first release."""
    seen = models.DateTimeField(null=True)
    """When it last had a page open. It is written with presence, and never by a tap."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["browser", "table"], name="one_seat_per_browser")
        ]

    def __str__(self) -> str:
        return f"A browser of {self.seat}"


class Presence(models.Model):
    """A server process's word that a seat has a page open. It lapses unless renewed."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="presences", db_index=False)
    process = models.CharField(max_length=12)
    streams = models.PositiveIntegerField(default=1)
    expires = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "process"], name="one_presence_per_process")
        ]

    def __str__(self) -> str:
        return f"{self.seat} is here"


class SeatLink(models.Model):
    """A link that grants a seat. Only its token's hash is kept."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="links")
    token_hash = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField(null=True)
    """A link that expires moves the seat, once. One that does not is a GM's recovery link."""

    def __str__(self) -> str:
        return f"A link to the seat of {self.seat}"
