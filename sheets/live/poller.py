"""Periodic tasks: recording who is connected, noticing other processes' writes, housekeeping."""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import Awaitable, Collection
from time import monotonic

from django.db import Error
from django.utils import timezone

from sheets.actions.devices import report_seen
from sheets.actions.housekeeping import sweep
from sheets.actions.knocks import lapse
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
                await _log_database_errors(self.save_presence())
                await _log_database_errors(self.wake_changed_tables())
                if watched := list(self.hub.tables):
                    await _log_database_errors(self.thread.run(lapse, watched))
        except asyncio.CancelledError:
            # Clear presence on shutdown, or these seats would show as here until it expires.
            if self.reported:
                await _log_database_errors(self.thread.run(report_presence, {}))
            raise

    async def run_housekeeping(self) -> None:
        while True:
            await _log_database_errors(self.thread.run(sweep))
            await asyncio.sleep(SWEEP_SECONDS)

    async def save_presence(self) -> None:
        """Store which seats have streams here, when that changes or is about to expire."""
        seats = Counter(listener.seat_id for listener in self.hub.listeners())
        if seats != self.reported or (seats and monotonic() - self.reported_at > RENEW_SECONDS):
            pages = {(one.seat_id, one.subscriber.credential) for one in self.hub.listeners()}
            await self.thread.run(report_seen, pages)
            await self.thread.run(report_presence, seats)
            self.reported, self.reported_at = seats, monotonic()

    async def wake_changed_tables(self) -> None:
        """Wake each table whose presence has changed, or whose listeners are behind."""
        watched = list(self.hub.tables)
        latest, present = await self.thread.run(_read_tables, watched) if watched else ({}, {})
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


async def _log_database_errors(job: Awaitable[None]) -> None:
    try:
        await job
    except Error as error:
        logger.error("The database failed: %s", error)


def _read_tables(table_ids: Collection[int]) -> tuple[dict[int, int], dict[int, set[int]]]:
    """Each table's latest event, and its seats that are present."""
    latest = dict(Table.objects.filter(pk__in=table_ids).values_list("pk", "last_event"))
    present = defaultdict(set)
    here = Presence.objects.filter(seat__table_id__in=table_ids, expires__gt=timezone.now())
    for table_id, seat_id in here.values_list("seat__table_id", "seat_id"):
        present[table_id].add(seat_id)
    return latest, present
