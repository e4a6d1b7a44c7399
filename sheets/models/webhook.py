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
    began = models.PositiveIntegerField(default=0)
    """The channel has had nothing up to this event."""
    sent = models.PositiveIntegerField()
    suspect = models.PositiveIntegerField(default=0)
    """Entries up to this one go singly, to find which of them Discord refused."""
    dropped = models.JSONField(default=list)
    """The latest entries that Discord refused, each as its number and Discord's reason."""
    dropped_count = models.PositiveIntegerField(default=0)
    claimed = models.BooleanField(default=False)
    due = models.DateTimeField(default=timezone.now)
    """Nothing is sent before this. A process claims the webhook by moving it into the future."""
    failures = models.PositiveIntegerField(default=0)
    problem = models.CharField(max_length=200, blank=True)
    stopped = models.BooleanField(default=False)
    """Nothing more goes to this address. What is unsent waits for the next."""

    def __str__(self) -> str:
        return f"Discord for {self.table}"
