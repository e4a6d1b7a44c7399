from typing import Any

from django.db import models

from sheets.models.character import Character
from sheets.models.event import Event
from sheets.models.table import Table


class Prompt(models.Model):
    """Something that the table is waiting for. `sheets.events.prompts` has its kinds."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=12)
    origin = models.ForeignKey(Event, models.DO_NOTHING, related_name="prompts")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+", null=True)
    """Whose player answers. The GM can answer any prompt, and alone those with no character."""
    victim = models.ForeignKey(Character, models.CASCADE, related_name="+", null=True)
    details = models.JSONField(default=dict)
    answer = models.ForeignKey(Event, models.DO_NOTHING, related_name="answered", null=True)
    withdrawn_by = models.ForeignKey(Event, models.DO_NOTHING, related_name="+", null=True)
    put_away = models.BooleanField(default=False)
    """An answered request stays on the GM's screen until this is set."""
    excused_at = models.PositiveIntegerField(null=True)
    """The last entry's number when it was put away because its character had fallen."""
    closed = models.BooleanField(default=False)
    """Off the screens, for any reason. `settle_prompts` has the rule."""

    decoded: Any = None
    """The codec's cache of the question."""

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["table"], condition=models.Q(closed=False), name="open_prompts")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"
