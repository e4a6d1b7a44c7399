"""Who has a page open. Presence is an expiring row, and never an event."""

from collections.abc import Mapping
from datetime import timedelta

from django.db.models import Q, Sum
from django.utils import timezone

from sheets.actions.context import PROCESS, writing
from sheets.models import Presence, Seat

LIFE = timedelta(seconds=30)


def report_presence(streams: Mapping[int, int]) -> None:
    """Say that exactly these seats are connected to this process, with how many streams each."""
    now = timezone.now()
    with writing():
        Presence.objects.filter(Q(process=PROCESS) | Q(expires__lt=now)).delete()
        seated = Seat.objects.filter(pk__in=streams).values_list("pk", flat=True)
        Presence.objects.bulk_create(
            Presence(seat_id=pk, process=PROCESS, streams=streams[pk], expires=now + LIFE)
            for pk in seated
        )


def streams_elsewhere(seat: Seat) -> int:
    others = seat.presences.filter(expires__gt=timezone.now()).exclude(process=PROCESS)
    return int(others.aggregate(total=Sum("streams", default=0))["total"])
