"""Threads that talk to the database on the event loop's behalf."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import close_old_connections

Args = ParamSpec("Args")
Result = TypeVar("Result")


class ThreadPool:
    """Runs sync code for async callers. Each thread keeps its database connection between jobs."""

    def __init__(self, name: str, count: int = 1) -> None:
        self.pool = ThreadPoolExecutor(count, thread_name_prefix=name)
        self.jobs = 0
        """How many are waiting or under way."""

    async def run(
        self, job: Callable[Args, Result], *args: Args.args, **kwargs: Args.kwargs
    ) -> Result:
        def call() -> Result:
            try:
                return job(*args, **kwargs)
            except Exception:
                close_old_connections()
                raise

        self.jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self.pool, call)
        finally:
            self.jobs -= 1
