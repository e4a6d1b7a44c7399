from django.db import models

from sheets.models.character import Character
from sheets.models.event import Event
from sheets.models.table import Table


class Prompt(models.Model):
    """Something that the table is waiting for. It is answered once."""

    class Kind(models.TextChoices):
        REQUEST = "request"
        """The GM has asked for a roll."""
        DEFENCE = "defence"
        """A hit calls for the defender's answering roll."""
        HARM = "harm"
        """A hit's damage is waiting to be placed or applied."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind)
    origin = models.ForeignKey(Event, models.DO_NOTHING, related_name="prompts")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+", null=True)
    """Whose player answers. The GM can answer any prompt, and alone those with no character."""
    victim = models.ForeignKey(Character, models.CASCADE, related_name="+", null=True)
    details = models.JSONField(default=dict)
    answer = models.ForeignKey(Event, models.DO_NOTHING, related_name="answered", null=True)
    closed = models.BooleanField(default=False)
    """Off the screens. An answered request stays on the GM's until they put it away."""

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["table"], condition=models.Q(closed=False), name="open_prompts")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"
