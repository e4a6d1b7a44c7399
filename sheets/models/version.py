from django.db import models

from sheets.models.table import Table


class Version(models.Model):
    """A text that was set aside when two people changed the same words. Its field shows it."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="versions")
    place = models.TextField()
    """The id of its field, which is the same on every page."""
    text = models.TextField()
    tap = models.TextField()
    """The key of the save that set it aside."""

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.place
