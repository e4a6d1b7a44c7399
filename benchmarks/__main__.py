"""Run every measurement, or those named, and print a table."""

import asyncio
import sys
import tempfile
from pathlib import Path

import uvloop

from benchmarks import backups, delivery, growth, in_chromium, neighbour, phone, rest


def in_a_thread(measure):
    """Playwright's sync interface cannot run beside an event loop."""

    async def rows(folder):
        for row in await asyncio.to_thread(measure, folder):
            yield row

    return rows


MEASURES = {
    "rolls": delivery.against_the_baseline,
    "chromium": in_a_thread(in_chromium.measure),
    "phone": in_a_thread(phone.measure),
    "bytes": delivery.bytes_down_a_stream,
    "complications": delivery.complications,
    "logs": growth.long_logs,
    "sessions": growth.many_sessions,
    "campaign": growth.long_campaign,
    "neighbour": neighbour.beside_the_worst,
    "idle": delivery.idle_streams,
    "workers": delivery.workers,
    "rest": rest.everything_else,
    "backups": backups.long_backups,
}


async def report(measure, folder):
    async for name, figure, beside in measure(folder):
        print(f"| {name:<44} | {figure:>9} | {beside} |", flush=True)


def main(names):
    if unknown := set(names) - set(MEASURES):
        sys.exit(f"There is no {', '.join(unknown)}. Choose from {', '.join(MEASURES)}.")
    print(f"| {'Measure':<44} | {'Sixfold':>9} | Beside |\n|{'-' * 46}|{'-' * 10}:|---|")
    for name in names or MEASURES:
        with tempfile.TemporaryDirectory(prefix="sixfold-bench-") as folder:
            uvloop.run(report(MEASURES[name], Path(folder)))


main(sys.argv[1:])
