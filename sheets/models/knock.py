from django.db import models
from django.utils import timezone

from sheets.models.fields import Line
from sheets.models.seat import Seat
from sheets.models.table import Table


class Knock(models.Model):
    """A browser's request, made through the invite, to be let back into a player's seat."""

    class State(models.TextChoices):
        WAITING = "waiting"
        REFUSED = "refused"
        LAPSED = "lapsed"
        OVERTAKEN = "overtaken"
        """Another browser was let into the seat."""
        SEAT_CHANGED = "seat-changed"
        """The seat was removed, or made a GM's."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="knocks")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="knocks")
    browser = models.CharField(max_length=64)
    device = Line()
    code = models.CharField(max_length=4)
    """Shown to the asker and the GM, to tell requests apart. Knowing it grants nothing."""
    state = models.CharField(max_length=12, choices=State, default=State.WAITING)
    expires = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["browser", "table"], name="one_knock_per_browser")
        ]

    def __str__(self) -> str:
        return f"A request for the seat of {self.seat}"

    @property
    def outcome(self) -> str:
        is_late = self.state == self.State.WAITING and self.expires <= timezone.now()
        return self.State.LAPSED if is_late else self.state


def waiting_at(table: Table) -> models.QuerySet[Knock]:
    return table.knocks.filter(state=Knock.State.WAITING, expires__gt=timezone.now())
