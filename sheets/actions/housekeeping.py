"""Allowances for network addresses, and clearing away what has lapsed."""

import time
from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.crypto import salted_hmac

from sheets.actions.context import writing
from sheets.actions.rate_limits import spend
from sheets.limits import Rate
from sheets.models import Allowance, Event, Presence, SeatLink, Table

DEMO_LIFE = timedelta(days=1)


def charge(address: str, rate: Rate) -> None:
    """Count one attempt against an address, or raise TooOften."""
    key = salted_hmac(rate.things, address, algorithm="sha256").hexdigest()
    with writing():
        allowance, _ = Allowance.objects.select_for_update().get_or_create(key=key)
        allowance.rested_at = spend(rate, allowance.rested_at)
        allowance.save(update_fields=["rested_at"])


def sweep() -> None:
    """Nobody can join a demo, so one that has been idle for a day is nobody's game."""
    now = timezone.now()
    recent = Event.objects.filter(table=OuterRef("pk"), created__gt=now - DEMO_LIFE)
    watched = Presence.objects.filter(seat__table=OuterRef("pk"), expires__gt=now)
    demos = Table.objects.filter(is_demo=True, created__lt=now - DEMO_LIFE)
    for demo in list(demos.filter(~Exists(recent), ~Exists(watched))):
        with writing():
            demo.delete()
    with writing():
        Allowance.objects.filter(rested_at__lt=time.time()).delete()
        SeatLink.objects.filter(expires__lt=now).delete()
