"""An ordinary table's rolls, at rest and beside a table that does its worst."""

import asyncio
import os
import resource
import signal
import sys
from asyncio.subprocess import PIPE
from statistics import median, quantiles
from time import perf_counter

from benchmarks.delivery import GAMES, ms
from benchmarks.stacks import RAISED_LIMITS, product
from benchmarks.tables import Table
from tests.server import ROOT, SQLITE, environment

PACE = 0.25
REST_SECONDS, WORST_SECONDS = 20, 180


async def steady_rolls(table, seconds):
    """A roll is timed from when it was due, so a stall counts for every roll that it holds up."""
    taken, started = [], perf_counter()
    for n in range(int(seconds / PACE)):
        early = started + n * PACE - perf_counter()
        await asyncio.sleep(max(early, 0))
        taken.append(await table.roll() + max(-early, 0))
    return taken


def p95(taken):
    return quantiles(taken, n=20)[-1]


async def beside_the_worst(folder):
    """The server has its default limits. A roll that fails or is not heard ends the run."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 16384), most))
    for game in GAMES:
        with product(folder / f"{game}-rest", SIXFOLD_RATE_FACTOR="1") as stack:
            rest = await steady_rolls(await Table.start(stack, game, players=5), REST_SECONDS)
        with product(folder / game, SIXFOLD_RATE_FACTOR="1") as stack:
            env = environment(folder / game, **SQLITE | RAISED_LIMITS)
            command = [sys.executable, "-m", "benchmarks.worst_table", game, str(stack.port)]
            worst = await asyncio.create_subprocess_exec(
                *command, cwd=ROOT, env=env, stdin=PIPE, stdout=PIPE
            )
            try:
                assert await worst.stdout.readline() == b"ready\n"
                table = await Table.start(stack, game, players=5)
                await table.roll()
                worst.stdin.write(b"go\n")
                beside = await steady_rolls(table, WORST_SECONDS)
                done = (await worst.communicate(b"stop\n"))[0].decode().strip()
            finally:
                if worst.returncode is None:
                    worst.kill()
                os.kill(stack.pid, signal.SIGKILL)  # It would first finish what it had begun.
        a, b = p95(beside), p95(rest)
        yield f"Roll beside the worst table, {game}", ms(a), f"at rest {ms(b)}: {a / b:.1f}×"
        yield "  its median", ms(median(beside)), f"at rest {ms(median(rest))}"
        yield "  its slowest", ms(max(beside)), f"load average {os.getloadavg()[0]:.1f}"
        yield "  the worst table's answers", "", done
