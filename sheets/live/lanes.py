"""Threads that tables share, so that no table can take them all."""

import asyncio
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakKeyDictionary

from sheets.actions.shares import Share
from sheets.live.threads import ThreadPool

Result = TypeVar("Result")

JOBS_PER_TABLE = 2


class Lane:
    """Threads for one kind of job. Busy tables use `busy_threads` of their own, if it has any."""

    def __init__(self, name: str, threads: int = 1, busy_threads: int = 0) -> None:
        self.calm = ThreadPool(name, threads)
        self.busy = ThreadPool(f"busy-{name}", busy_threads) if busy_threads else None
        self.turns = WeakKeyDictionary[Share, asyncio.Semaphore]()

    async def run(self, share: Share | None, job: Callable[[], Result]) -> Result:
        """Run a job for a table, or without a share for none."""
        if share is None:
            return await self.calm.run(job)
        if share not in self.turns:
            self.turns[share] = asyncio.Semaphore(JOBS_PER_TABLE)
        async with self.turns[share]:
            if share.is_busy:
                return await (self.busy or self.calm).run(_charged, share, job, gives_way=True)
            with share.shares.right_of_way():
                return await self.calm.run(_charged, share, job, gives_way=False)


def _charged(share: Share, job: Callable[[], Result], gives_way: bool) -> Result:
    with share.working(gives_way):
        return job()
