"""What the party has to read: the GM's handouts, and its own notes."""

from django.db import models

from sheets.models.fields import Line, Text
from sheets.models.scene import PreparedScene
from sheets.models.table import Table


class Handout(models.Model):
    """A text, a picture or both. It is for GMs alone until it is shown."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="handouts")
    scene = models.ForeignKey(PreparedScene, models.SET_NULL, related_name="handouts", null=True)
    title = Line()
    text = Text()
    shown_at = models.PositiveIntegerField(null=True)
    """The number of the last entry that showed it and stands. `settle_scenes` has the rule."""
    put_away_at = models.PositiveIntegerField(default=0)
    """The number of the last event before the GM took it off the table screen."""

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title


class PartyNotes(models.Model):
    """The one page that everyone at a table can write on."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="+")
    text = Text("party notes")

    def __str__(self) -> str:
        return f"The notes of {self.table}"
