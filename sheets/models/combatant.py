from django.db import models

from sheets.models.character import Character
from sheets.models.event import Event
from sheets.models.table import Table


class Combatant(models.Model):
    """A character's place in the table's fight. With no combatants there is no fight."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="combatants")
    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    initiative = models.PositiveIntegerField()
    roll = models.ForeignKey(Event, models.DO_NOTHING, related_name="+", null=True)
    """The entry that gave the initiative."""
    position = models.PositiveIntegerField(default=0)
    has_turn = models.BooleanField(default=False)
    turn_given_by = models.PositiveIntegerField(null=True)
    """The number of the tap or attack that passed the turn here. Voiding that takes it back."""

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(
                fields=["table"], condition=models.Q(has_turn=True), name="one_turn_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"{self.character} at {self.initiative}"
