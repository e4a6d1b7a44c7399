"""Allowances for network addresses, and clearing away what has lapsed."""

import time
from contextlib import suppress
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.http import Http404
from django.utils import timezone
from django.utils.crypto import salted_hmac

from sheets.actions.context import lock, writing
from sheets.actions.rate_limits import spend
from sheets.limits import DELETED_LIFE, Rate
from sheets.models import Allowance, Character, Event, Knock, Presence, SeatLink, Table

IDLE_LIFE = timedelta(days=1)


def charge(address: str, rate: Rate) -> None:
    """Count one attempt against an address, or raise TooOften."""
    key = salted_hmac(rate.things, address, algorithm="sha256").hexdigest()
    with writing():
        allowance, _ = Allowance.objects.select_for_update().get_or_create(key=key)
        allowance.rested_at = spend(rate, allowance.rested_at)
        allowance.save(update_fields=["rested_at"])


def sweep() -> None:
    """A demo that has been idle for a day is nobody's game, and nor is a sheet left blank."""
    now = timezone.now()
    recent = Event.objects.filter(table=OuterRef("pk"), created__gt=now - IDLE_LIFE)
    watched = Presence.objects.filter(seat__table=OuterRef("pk"), expires__gt=now)
    is_blank = Q(is_solo=True) & ~Exists(Character.objects.filter(table=OuterRef("pk")))
    passing = Table.objects.filter(Q(is_demo=True) | is_blank, created__lt=now - IDLE_LIFE)
    lapsed = passing.filter(~Exists(recent), ~Exists(watched))
    for table_id in list(lapsed.values_list("pk", flat=True)):
        with suppress(Http404), writing():
            lock(table_id)
            lapsed.filter(pk=table_id).delete()  # Its owner may have come back meanwhile.
    expired = Table.objects.filter(deleted_at__lte=now - DELETED_LIFE)
    for table_id in list(expired.values_list("pk", flat=True)):
        with writing():
            expired.filter(pk=table_id).delete()
    with writing():
        Knock.objects.filter(expires__lt=now - IDLE_LIFE).delete()
        Allowance.objects.filter(rested_at__lt=time.time()).delete()
        SeatLink.objects.filter(expires__lt=now).delete()
