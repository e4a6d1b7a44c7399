"""Each table's share of this process's time.

Python's threads have no priorities, and SQLite has one writer, so any long job slows every other.
What can be bounded is how much of the time one table's jobs take. A table that is alone on a
server is never held back.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from math import inf
from typing import TypeVar

from django.conf import settings

from sheets import limits
from sheets.live.threads import ThreadPool

Result = TypeVar("Result")

MINUTE = 60
IN_PLAY_SECONDS = 600
"""How long a table counts as being in play after its last tap."""
JOBS_AT_ONCE = 2
SHORT_JOB, SHORT_WEIGHT = 0.015, 0.2
"""The first moments of a job count for less, since a short one delays nobody for long."""


class Share:
    """What one table has used of late. Its allowance refills steadily, and holds a minute's."""

    def __init__(self, shares: "Shares") -> None:
        self.shares = shares
        self.rested_at = time.monotonic()
        """When its whole allowance will be back."""
        self.tapped_at = -inf
        self._jobs, self._queue = asyncio.Semaphore(JOBS_AT_ONCE), asyncio.Lock()

    def charge(self, seconds: float) -> None:
        counted = seconds - min(seconds, SHORT_JOB) * (1 - SHORT_WEIGHT)
        refill = MINUTE * counted / (limits.PROCESSOR_SECONDS * settings.RATE_FACTOR)
        self.rested_at = max(time.monotonic(), self.rested_at) + refill

    @contextmanager
    def charging(self) -> Iterator[None]:
        """Charge for what this thread does meanwhile."""
        started = time.thread_time()
        try:
            yield
        finally:
            self.charge(time.thread_time() - started)

    @property
    def is_busy(self) -> bool:
        """It has used half its allowance."""
        return self.rested_at - time.monotonic() > MINUTE / 2

    @property
    def debt(self) -> float:
        """The seconds until it has some allowance again."""
        return max(0, self.rested_at - time.monotonic() - MINUTE)

    @property
    def has_company(self) -> bool:
        since = time.monotonic() - IN_PLAY_SECONDS
        others = (other for other in self.shares.tables.values() if other is not self)
        return any(other.tapped_at > since and not other.is_busy for other in others)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Beside another table, a busy one does one job at a time, and none while in debt."""
        async with self._jobs:
            if self.is_busy and self.has_company:
                async with self._queue:
                    while self.debt and self.has_company:
                        await asyncio.sleep(min(self.debt, 1))
                    yield
            else:
                try:
                    yield
                finally:
                    if self.debt and not self.has_company:
                        self.rested_at -= self.debt

    async def run(self, threads: ThreadPool, job: Callable[[], Result]) -> Result:
        async with self.turn():
            return await threads.run(self.charging()(job))


class Shares:
    """The share of each table, by its key and by its id."""

    def __init__(self) -> None:
        self.tables: dict[str | int, Share] = {}
        self.swept_at = time.monotonic()

    def of(self, table: str | int) -> Share:
        if (now := time.monotonic()) - self.swept_at > MINUTE:
            since, self.swept_at = now - IN_PLAY_SECONDS, now
            self.tables = {name: s for name, s in self.tables.items() if s.rested_at > since}
        if table not in self.tables:
            self.tables[table] = Share(self)
        return self.tables[table]
