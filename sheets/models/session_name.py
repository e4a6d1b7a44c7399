from django.db import models

from sheets.models.fields import Line
from sheets.models.table import Table


class SessionName(models.Model):
    """What a GM has called a session. The session itself is a mark on its first event."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="session_names", db_index=False)
    number = models.PositiveIntegerField()
    name = Line(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_name_per_session")
        ]

    def __str__(self) -> str:
        return self.name
