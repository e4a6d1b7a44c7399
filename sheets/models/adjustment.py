from django.db import models

from sheets.models.character import Character
from sheets.models.clock import Clock
from sheets.models.event import Event


class Adjustment(models.Model):
    """One change to a value, kept so that the others can be replayed without it.

    The values are a character's trackers and settings, and a clock's filled boxes.
    """

    event = models.ForeignKey(Event, models.DO_NOTHING, related_name="adjustments", null=True)
    """The entry that made it. A change with none can never be undone."""
    character = models.ForeignKey(Character, models.CASCADE, related_name="+", null=True)
    clock = models.ForeignKey(Clock, models.CASCADE, related_name="adjustments", null=True)
    key = models.CharField(max_length=60)
    before = models.BigIntegerField()
    amount = models.BigIntegerField()
    """As it was asked for, before any clamping."""
    is_step = models.BooleanField()
    """The amount is added to the value, where otherwise it replaces it."""
    high = models.PositiveIntegerField(null=True)
    """The top of a tracker's range at the time."""

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.key} {'by' if self.is_step else 'to'} {self.amount}"
