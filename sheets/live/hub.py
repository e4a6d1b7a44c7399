"""The open streams of this process, and the pump that feeds them.

The event table is the bus. A commit only wakes the pump, which reads each table's new events in
order, so no listener gets one early, twice or not at all.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import close_old_connections

from sheets.actions.context import table_changed
from sheets.live import frames
from sheets.live.threads import ThreadPool
from sheets.live.updates import Subscriber, Update, updates_for
from sheets.models import Change

logger = logging.getLogger(__name__)

MAX_BACKLOG = 1_000_000
"""Bytes. A listener with more waiting is dropped, and catches up when it reconnects."""
BEAT_SECONDS = 4


class Listener:
    def __init__(self, subscriber: Subscriber) -> None:
        self.subscriber = subscriber
        self.waiting = bytearray()
        self.ready = asyncio.Event()
        self.closed = False

    @property
    def seat_id(self) -> int:
        return self.subscriber.screen.viewer.seat_id or 0

    def hear(self, update: Update) -> None:
        self.send(
            update.data + frames.BEAT
            if self.subscriber.is_new and not update.is_last
            else update.data
        )
        self.subscriber = self.subscriber.past(update)
        if update.is_last:
            self.close()

    def send(self, data: bytes) -> None:
        if len(self.waiting) > MAX_BACKLOG:
            self.waiting.clear()
            self.close()
        elif data and not self.closed:
            self.waiting += data
            self.ready.set()

    def close(self) -> None:
        self.closed = True
        self.ready.set()

    async def has_more(self) -> bool:
        if not self.closed:
            await self.ready.wait()
        return bool(self.waiting)

    def take(self) -> bytes:
        data = bytes(self.waiting)
        self.waiting.clear()
        self.ready.clear()
        return data


class Hub:
    def __init__(self) -> None:
        self.tables: dict[int, set[Listener]] = defaultdict(set)
        self.due: dict[int, Change] = {}
        self.woken = asyncio.Event()
        self.pump_thread = ThreadPool("pump")

    @contextmanager
    def listening(self, table_id: int, subscriber: Subscriber) -> Iterator[Listener]:
        listener = Listener(subscriber)
        self.tables[table_id].add(listener)
        self.wake(table_id)
        try:
            yield listener
        finally:
            self.tables[table_id].discard(listener)
            if not self.tables[table_id]:
                del self.tables[table_id]

    def listeners(self) -> Iterator[Listener]:
        return (listener for listeners in self.tables.values() for listener in listeners)

    def streams_of(self, table_id: int, seat_id: int) -> int:
        return sum(listener.seat_id == seat_id for listener in self.tables.get(table_id, ()))

    def wake(self, table_id: int, also_changed: Change = Change.NOTHING) -> None:
        if table_id in self.tables:
            self.due[table_id] = self.due.get(table_id, Change.NOTHING) | also_changed
            self.woken.set()

    async def pump(self) -> None:
        loop = asyncio.get_running_loop()

        def on_commit(table_id: int, **_: Any) -> None:
            loop.call_soon_threadsafe(self.wake, table_id)

        table_changed.connect(on_commit)
        try:
            while await self.woken.wait():
                self.woken.clear()
                await self.deliver()
        finally:
            table_changed.disconnect(on_commit)

    async def deliver(self) -> None:
        due, self.due = self.due, {}
        served = {pk: list(self.tables[pk]) for pk in due if pk in self.tables}
        subscribers = {pk: {listener.subscriber for listener in served[pk]} for pk in served}
        for table_id, update in (await self.pump_thread.run(_gather, subscribers, due)).items():
            for listener in served[table_id]:
                listener.hear(update[listener.subscriber])

    async def beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            for listener in self.listeners():
                if not listener.subscriber.is_new:
                    listener.send(frames.BEAT)


def _gather(
    subscribers: Mapping[int, set[Subscriber]], also_changed: Mapping[int, Change]
) -> dict[int, dict[Subscriber, Update]]:
    """A table that fails is left out. Its listeners stay behind, and the poller wakes it again."""
    update = {}
    for table_id in subscribers:
        try:
            update[table_id] = updates_for(table_id, subscribers[table_id], also_changed[table_id])
        except Exception:
            logger.exception("Could not read the events of table %s", table_id)
            close_old_connections()
    return update
