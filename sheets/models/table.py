import json
import secrets
from datetime import datetime

from django.db import models
from django.urls import reverse
from django.utils import timezone

from sheets import limits
from sheets.models.fields import Line
from sheets.models.sql import Query


def new_key() -> str:
    return secrets.token_hex(6)


class Table(models.Model):
    """A group playing one game."""

    key = models.SlugField(unique=True, default=new_key)
    """Names the table in addresses. It grants nothing."""
    name = Line()
    game = models.SlugField(db_index=False)
    is_demo = models.BooleanField(default=False)
    is_solo = models.BooleanField(default=False)
    """One person's own sheet: one seat with a GM's powers, and one character, whose name it has."""
    invite_salt = models.CharField(max_length=12, default=new_key)
    invite_hash = models.CharField(max_length=64)
    screen_salt = models.CharField(max_length=12, default=new_key)
    screen_hash = models.CharField(max_length=64)
    last_event = models.PositiveIntegerField(default=0)
    """The number of the latest event. Writers lock this row, so numbers follow commit order."""
    log_bytes = models.PositiveBigIntegerField(default=0)
    """Roughly what its history takes to store."""
    round = models.PositiveIntegerField(default=0)
    """The round of the fight, or 0 when there is none."""
    session = models.PositiveIntegerField(default=0)
    """The number of the latest session, or 0 before the first."""
    played_at = models.DateTimeField(null=True)
    """The time of that session's latest play, if it has had any."""
    real_dice = models.BooleanField(default=False)
    amending = models.BooleanField(default=True)
    """Players may amend their latest roll, or take it back."""
    created = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True)
    """While this is set, nothing opens the table, and a GM can only bring it back."""

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.key])

    def add_to_log(self, *facts: object) -> None:
        """Count one more row of history, which holds these facts."""
        self.log_bytes += limits.ROW_BYTES + sum(len(json.dumps(fact)) for fact in facts)

    @property
    def in_combat(self) -> bool:
        return self.round > 0

    @property
    def kept_until(self) -> datetime | None:
        return self.deleted_at + limits.DELETED_LIFE if self.deleted_at else None


table_by_id = Query(Table, "WHERE id = %s AND deleted_at IS NULL")


def restorable() -> models.QuerySet[Table]:
    return Table.objects.filter(deleted_at__gt=timezone.now() - limits.DELETED_LIFE)


def reachable() -> models.QuerySet[Table]:
    """The tables that a recovery link can lead to."""
    return Table.objects.filter(deleted_at=None) | restorable()
