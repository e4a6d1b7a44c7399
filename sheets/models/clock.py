from django.db import models

from sheets.models.event import Event
from sheets.models.fields import Line, Number
from sheets.models.table import Table

MAX_BOXES = 40


class Clock(models.Model):
    """A named row of boxes that rolls or the GM fill. It is a house rule."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="clocks")
    name = Line()
    size = Number("boxes", low=1, high=MAX_BOXES, default=6)
    filled = Number(low=0, high=MAX_BOXES, default=0)
    secret = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    origin = models.ForeignKey(Event, models.DO_NOTHING, related_name="+", null=True)
    """The scene that brought it. Undoing that takes it away."""
    ended_by = models.ForeignKey(Event, models.DO_NOTHING, related_name="+", null=True)
    """The prepared scene that came after its own. Undoing that brings it back."""
    announcement = models.ForeignKey(Event, models.DO_NOTHING, related_name="+", null=True)
    """The entry that says that it is full, while it is."""

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_full(self) -> bool:
        return self.filled == self.size
