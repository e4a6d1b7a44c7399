from django.db import models


class Allowance(models.Model):
    """How much one network address has lately done of one thing."""

    key = models.CharField(max_length=64, primary_key=True)
    """A keyed hash of the thing and the address."""
    rested_at = models.FloatField(default=0)
    """The Unix time at which its whole allowance will be back."""

    def __str__(self) -> str:
        return self.key
