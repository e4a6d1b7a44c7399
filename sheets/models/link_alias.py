from django.db import models

from sheets.models.table import Table


class LinkAlias(models.Model):
    """The hash of an invite or table screen's link, as it reads under a later secret key."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="link_aliases")
    salt = models.CharField(max_length=12)
    """That of the link. Replacing the link changes its salt, which ends its aliases too."""
    token_hash = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"A link to {self.table}"
