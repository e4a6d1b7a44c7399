from django.db import models
from django.utils import timezone

from sheets.models.seat import Seat
from sheets.models.table import Table


class Webhook(models.Model):
    """A table's Discord channel. The log is its outbox, and `sent` is how far it has got."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    """The GM who connected it."""
    url = models.CharField(max_length=300)
    sent = models.PositiveIntegerField()
    due = models.DateTimeField(default=timezone.now)
    """Nothing is sent before this. A process claims the webhook by moving it into the future."""
    failures = models.PositiveIntegerField(default=0)
    problem = models.CharField(max_length=200, blank=True)
    stopped = models.BooleanField(default=False)
    """Discord will never take another message at this address."""

    def __str__(self) -> str:
        return f"Discord for {self.table}"
