"""A scene that a GM has prepared, and what it brings into play."""

from django.db import models

from engine.plan import signed
from sheets.models.character import Character
from sheets.models.clock import MAX_BOXES
from sheets.models.complication import Effect
from sheets.models.fields import Line, Number, Text
from sheets.models.table import Table


class PreparedScene(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="scenes")
    title = Line()
    notes = Text("scene notes")
    """For GMs alone, always."""
    position = models.PositiveIntegerField()
    cast = models.ManyToManyField(Character, related_name="scenes")
    begun_at = models.PositiveIntegerField(null=True)
    """The number of the last entry that began it and stands. `settle_scenes` has the rule."""

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.title


class PreparedComplication(models.Model):
    scene = models.ForeignKey(PreparedScene, models.CASCADE, related_name="complications")
    name = Line()
    effect = Line(choices=Effect, default=Effect.COMPLICATION)
    weight = Number(low=1, high=10, default=1)
    in_force = models.BooleanField(default=False)
    """From the start of its scene. Otherwise it is suggested."""

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        """As a GM would type it."""
        return self.name if self.amount == -1 else f"{self.name} {signed(self.amount)}"

    @property
    def amount(self) -> int:
        return self.weight * Effect(self.effect).sign


class PreparedClock(models.Model):
    scene = models.ForeignKey(PreparedScene, models.CASCADE, related_name="clocks")
    name = Line()
    size = Number("boxes", low=1, high=MAX_BOXES, default=6)
    secret = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name
