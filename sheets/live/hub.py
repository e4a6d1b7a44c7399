"""This process's open streams, and the task that sends them updates, called the pump.

Updates are read from the event table. A commit only wakes the pump, which reads each table's new
events in order, so that every listener gets each event exactly once.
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
from sheets.live.compression import deflated
from sheets.live.shares import Share, Shares
from sheets.live.threads import ThreadPool
from sheets.live.updates import Subscriber, Update, updates_for
from sheets.models import Change

logger = logging.getLogger(__name__)

MAX_BUFFER_BYTES = 1_000_000
"""The most unsent data per stream. Past it the stream closes, and catches up on reconnecting."""
BEAT_SECONDS = 4
BEATS_AT_ONCE = 20
SEND_SECONDS, BYTES_PER_SECOND = 0.000_05, 200_000_000
"""Roughly what sending an update costs the event loop: for each stream, and for its size."""


class Listener:
    """One open stream: its subscriber, and the bytes that have yet to be sent to it."""

    def __init__(self, subscriber: Subscriber) -> None:
        self.subscriber = subscriber
        self.buffer = bytearray()
        self.ready = asyncio.Event()
        self.closed = False

    @property
    def seat_id(self) -> int:
        return self.subscriber.screen.viewer.seat_id or 0

    def send_update(self, update: Update) -> None:
        self.send(
            update.data + frames.BEAT
            if self.subscriber.is_new and not update.is_last
            else update.data
        )
        self.subscriber = self.subscriber.past(update)
        if update.is_last:
            self.close()

    def send(self, data: bytes) -> None:
        if len(self.buffer) > MAX_BUFFER_BYTES:
            self.buffer.clear()
            self.close()
        elif data and not self.closed:
            self.buffer += data
            self.ready.set()

    def close(self) -> None:
        self.closed = True
        self.ready.set()

    async def has_more(self) -> bool:
        """Wait for data to send. Returns False once the stream is closed and its buffer empty."""
        if not self.closed:
            await self.ready.wait()
        return bool(self.buffer)

    def take(self) -> bytes:
        data = bytes(self.buffer)
        self.buffer.clear()
        self.ready.clear()
        return data


class Hub:
    """The listeners of each table, and the tables that may have something new for them."""

    def __init__(self) -> None:
        self.tables: dict[int, set[Listener]] = defaultdict(set)
        self.pending: dict[int, Change] = {}
        self.has_pending = asyncio.Event()
        self.pump_thread, self.tap_thread = ThreadPool("pump"), ThreadPool("tap")
        self.shares = Shares()
        self.busy_thread = ThreadPool("busy-pump")
        self.busy: dict[int, asyncio.Task[None]] = {}
        """The deliveries under way to busy tables, which nobody else waits for."""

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
        """Queue a table for the pump. `also_changed` is what has changed without an event."""
        if table_id in self.tables:
            self.pending[table_id] = self.pending.get(table_id, Change.NOTHING) | also_changed
            self.has_pending.set()

    async def pump(self) -> None:
        """Deliver updates whenever a table is woken, until cancelled."""
        loop = asyncio.get_running_loop()

        def on_commit(table_id: int, **_: Any) -> None:
            loop.call_soon_threadsafe(self.wake, table_id)

        table_changed.connect(on_commit)
        try:
            while await self.has_pending.wait():
                self.has_pending.clear()
                await self.deliver()
        finally:
            table_changed.disconnect(on_commit)

    async def deliver(self) -> None:
        """Send the listeners of every pending table what they have missed."""
        calm = {}
        for table_id in self.pending.keys() - self.busy.keys():
            changed = self.pending.pop(table_id)
            if self.shares.of(table_id).is_busy:
                self.busy[table_id] = asyncio.create_task(self.deliver_apart(table_id, changed))
            else:
                calm[table_id] = changed
        if calm:
            # While taps are queueing, a turn among them costs less than fighting them for the GIL.
            is_loaded = self.tap_thread.jobs > 1
            await self.deliver_to(calm, self.tap_thread if is_loaded else self.pump_thread)

    async def deliver_apart(self, table_id: int, also_changed: Change) -> None:
        try:
            async with self.shares.of(table_id).turn():
                await self.deliver_to({table_id: also_changed}, self.busy_thread)
        finally:
            del self.busy[table_id]
            self.has_pending.set()

    async def deliver_to(self, pending: Mapping[int, Change], threads: ThreadPool) -> None:
        listeners = {pk: list(self.tables[pk]) for pk in pending if pk in self.tables}
        subscribers = {pk: {listener.subscriber for listener in listeners[pk]} for pk in listeners}
        shares = {pk: self.shares.of(pk) for pk in listeners}
        by_table = await threads.run(_build_updates, subscribers, pending, shares)
        for table_id, updates in by_table.items():
            sizes = (len(updates[listener.subscriber].data) for listener in listeners[table_id])
            shares[table_id].charge(sum(SEND_SECONDS + n / BYTES_PER_SECOND for n in sizes if n))
            for listener in listeners[table_id]:
                listener.send_update(updates[listener.subscriber])

    async def send_heartbeats(self) -> None:
        """Send each stream a heartbeat regularly, so that a page notices a dead connection.

        They are spread over the interval, since thousands at once would hold up the event loop.
        """
        while True:
            listeners = list(self.listeners())
            turns = len(listeners) // BEATS_AT_ONCE + 1
            for turn in range(turns):
                await asyncio.sleep(BEAT_SECONDS / turns)
                for listener in listeners[turn::turns] if turns > 1 else self.listeners():
                    if not listener.subscriber.is_new:
                        listener.send(frames.BEAT)


def _build_updates(
    subscribers: Mapping[int, set[Subscriber]],
    also_changed: Mapping[int, Change],
    shares: Mapping[int, Share],
) -> dict[int, dict[Subscriber, Update]]:
    """Each subscriber's update, by table. A table that fails is left for the poller to retry."""
    updates = {}
    for table_id in subscribers:
        try:
            with shares[table_id].charging():
                updates[table_id] = updates_for(
                    table_id, subscribers[table_id], also_changed[table_id]
                )
                # Compressed here, so that the event loop need not give up the GIL to do it.
                for update in updates[table_id].values():
                    deflated(update.data)
        except Exception:
            logger.exception("Could not read the events of table %s", table_id)
            close_old_connections()
    return updates
