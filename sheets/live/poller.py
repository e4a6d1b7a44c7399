"""The slow rounds: report who is here, and notice what other processes have done."""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import Awaitable, Collection
from time import monotonic

from django.db import Error
from django.utils import timezone

from sheets.actions.housekeeping import sweep
from sheets.actions.presence import LIFE, report_presence
from sheets.live.hub import Hub
from sheets.live.threads import ThreadPool
from sheets.models import Change, Presence, Table

logger = logging.getLogger(__name__)

POLL_SECONDS = 1
SWEEP_SECONDS = 3600
RENEW_SECONDS = LIFE.total_seconds() / 3


class Poller:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.thread = ThreadPool("poller")
        self.reported = Counter[int]()
        self.reported_at = 0.0
        self.present: dict[int, set[int]] = {}

    async def run(self) -> None:
        try:
            while True:
                await asyncio.sleep(POLL_SECONDS)
                await _attempt(self.report())
                await _attempt(self.look())
        except asyncio.CancelledError:
            # Or the next server would show these seats as here until their rows expire.
            if self.reported:
                await _attempt(self.thread.run(report_presence, {}))
            raise

    async def tidy(self) -> None:
        while True:
            await _attempt(self.thread.run(sweep))
            await asyncio.sleep(SWEEP_SECONDS)

    async def report(self) -> None:
        seats = Counter(listener.seat_id for listener in self.hub.listeners())
        if seats != self.reported or (seats and monotonic() - self.reported_at > RENEW_SECONDS):
            await self.thread.run(report_presence, seats)
            self.reported, self.reported_at = seats, monotonic()

    async def look(self) -> None:
        watched = list(self.hub.tables)
        latest, present = await self.thread.run(_read, watched) if watched else ({}, {})
        for table_id in watched:
            subscribers = [listener.subscriber for listener in self.hub.tables.get(table_id, ())]
            if present.get(table_id) != self.present.get(table_id):
                self.hub.wake(table_id, Change.PRESENCE)
            elif any(
                subscriber.is_new or subscriber.after != latest.get(table_id)
                for subscriber in subscribers
            ):
                self.hub.wake(table_id)
        self.present = present


async def _attempt(duty: Awaitable[None]) -> None:
    try:
        await duty
    except Error as error:
        logger.error("The database failed: %s", error)


def _read(table_ids: Collection[int]) -> tuple[dict[int, int], dict[int, set[int]]]:
    """Each table's latest event, and its seats that are present."""
    latest = dict(Table.objects.filter(pk__in=table_ids).values_list("pk", "last_event"))
    present = defaultdict(set)
    here = Presence.objects.filter(seat__table_id__in=table_ids, expires__gt=timezone.now())
    for table_id, seat_id in here.values_list("seat__table_id", "seat_id"):
        present[table_id].add(seat_id)
    return latest, present
