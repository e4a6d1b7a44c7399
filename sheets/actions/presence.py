"""Who has a page open. Presence is an expiring row, and never an event."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from sheets.actions.move import writing
from sheets.models import Presence, Seat

LIFE = timedelta(seconds=30)


def report_presence(process: str, seat_ids: Collection[int]) -> None:
    """Say that exactly these seats are connected to this process."""
    now = timezone.now()
    with writing():
        Presence.objects.filter(Q(process=process) | Q(expires__lt=now)).delete()
        seated = Seat.objects.filter(pk__in=seat_ids).values_list("pk", flat=True)
        Presence.objects.bulk_create(
            Presence(seat_id=pk, process=process, expires=now + LIFE) for pk in seated
        )
