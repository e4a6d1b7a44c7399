"""Each table's share of this process: of its one interpreter, and of SQLite's one writer.

A table may use more than its share. Only while another table is in play does it then give way.
"""

import asyncio
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from math import inf
from typing import Any

from django.conf import settings

from sheets import limits
from sheets.actions.refusals import TooOften

IN_PLAY_SECONDS = 600
"""How long a table counts as being in play after its last change."""
LONGEST_DEBT = 120
LONGEST_PAUSE = 0.1
SHORTEST_RUN = 0.01
"""Between two pauses, so that a busy table is slowed and never stopped."""
REST_FACTOR = 4
COMMIT_SECONDS = 0.002
"""What a commit counts for. A slow disk is not a table's doing."""
LINGER = 0.003
"""How long the way stays clear after a job, for the event loop to send what it made."""


@dataclass
class Budget:
    """Seconds of work, which refill steadily."""

    seconds_a_minute: float
    rested_at: float = -inf

    def charge(self, seconds: float) -> None:
        now = time.monotonic()
        cost = 60 * seconds / (self.seconds_a_minute * settings.RATE_FACTOR)
        self.rested_at = min(max(now, self.rested_at) + cost, now + 60 + LONGEST_DEBT)

    @property
    def debt(self) -> float:
        """The seconds until it is no longer overspent."""
        return max(0, self.rested_at - time.monotonic() - 60)


@dataclass(eq=False)
class Share:
    """What one table has used of late."""

    shares: "Shares"
    processor: Budget = field(default_factory=lambda: Budget(limits.PROCESSOR_SECONDS))
    writer: Budget = field(default_factory=lambda: Budget(limits.WRITER_SECONDS))
    worked_at: float = field(default_factory=time.monotonic)
    wrote_at: float = -inf

    @property
    def is_busy(self) -> bool:
        return self.processor.debt > 0

    @property
    def has_company(self) -> bool:
        """Whether another table is in play, and keeps within its share of the writer."""
        since = time.monotonic() - IN_PLAY_SECONDS
        others = (other for other in list(self.shares.tables.values()) if other is not self)
        return any(other.wrote_at > since and not other.writer.debt for other in others)

    async def rest_after(self, seconds: float) -> None:
        """Charge for some work on the event loop, and leave the loop to the others for a while."""
        self.processor.charge(seconds)
        if not self.has_company:
            await asyncio.sleep(0)
            return
        latest = time.monotonic() + LONGEST_PAUSE
        await asyncio.sleep(seconds * REST_FACTOR)
        while self.shares.is_taken and time.monotonic() < latest:
            await asyncio.sleep(LINGER)

    @contextmanager
    def working(self, gives_way: bool = False) -> Iterator[None]:
        """Charge this table for what the thread does meanwhile."""
        token, started, tracer = _current.set(self), time.thread_time(), sys.gettrace()
        if gives_way and tracer is None and self.has_company:
            sys.settrace(_GiveWay(self).on_call)
        try:
            yield
        finally:
            sys.settrace(tracer)
            _current.reset(token)
            self.processor.charge(time.thread_time() - started)
            self.worked_at = time.monotonic()


class Shares:
    """The share of each table, by its key and by its id. Only the event loop changes it."""

    def __init__(self) -> None:
        self.tables: dict[str | int, Share] = {}
        self.swept_at = time.monotonic()
        self.calm_jobs = 0
        """How many jobs are under way for tables that are not busy."""
        self.clear_at = 0.0

    def of(self, table: str | int) -> Share:
        if (now := time.monotonic()) - self.swept_at > 60:
            since, self.swept_at = now - IN_PLAY_SECONDS, now
            self.tables = {name: s for name, s in self.tables.items() if s.worked_at > since}
        if table not in self.tables:
            self.tables[table] = Share(self)
        return self.tables[table]

    @property
    def is_taken(self) -> bool:
        """Whether a table that is not busy has the right of way."""
        return bool(self.calm_jobs) or time.monotonic() < self.clear_at

    @contextmanager
    def right_of_way(self) -> Iterator[None]:
        self.calm_jobs += 1
        try:
            yield
        finally:
            self.calm_jobs -= 1
            self.clear_at = time.monotonic() + LINGER


class _GiveWay:
    """Pauses a busy table's thread, at its next function call, while others have work.

    Python's threads have no priorities. One that computes costs another a wait for the GIL after
    each query, which makes a roll several times slower.
    """

    def __init__(self, share: Share) -> None:
        self.share, self.runs_until = share, 0.0

    def on_call(self, frame: Any, event: str, argument: Any) -> None:
        shares = self.share.shares
        if shares.calm_jobs and (now := time.monotonic()) > self.runs_until:
            while shares.is_taken:
                if time.monotonic() > now + LONGEST_PAUSE:
                    self.runs_until = time.monotonic() + SHORTEST_RUN
                    break
                time.sleep(LINGER)


_current: ContextVar[Share | None] = ContextVar("share", default=None)


def require_turn_to_write() -> None:
    """Refuse a table that has overspent the writer. Its outbox waits, and tries again."""
    share = _current.get()
    if share and share.writer.debt and share.has_company:
        raise TooOften("large changes for a server that other tables share", share.writer.debt)


@contextmanager
def never_giving_way() -> Iterator[None]:
    """For a thread that takes a lock, since others may then be waiting for it."""
    tracer = sys.gettrace()
    if pauses := isinstance(getattr(tracer, "__self__", None), _GiveWay):
        sys.settrace(None)
    try:
        yield
    finally:
        if pauses:
            sys.settrace(tracer)


@contextmanager
def holding_lock(is_shared: bool) -> Iterator[None]:
    share, started = _current.get(), time.thread_time()
    try:
        yield
    finally:
        if share:
            share.wrote_at = time.monotonic()
            share.writer.charge((time.thread_time() - started + COMMIT_SECONDS) * is_shared)
