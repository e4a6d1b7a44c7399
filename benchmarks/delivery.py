"""How fast rolls and complications reach a table, beside the baseline."""

import asyncio
import resource
from random import Random
from statistics import median
from time import perf_counter

import psutil

from benchmarks.stacks import baseline, product
from benchmarks.tables import NEW_ODDS, Table, timed
from tests import postgres

GAMES = ("qwixalted", "xceptional")
ROUNDS, SECONDS = 5, 3


async def crowd(stack):
    """Fifty tables of a GM and five players, half of each game, each with a complication."""
    tables = [await Table.start(stack, GAMES[n % 2], players=5) for n in range(50)]
    for table in tables:
        await table.complicate("Darkness")
    return tables


async def rolls_per_second(tables):
    """Each table rolls again as soon as all six have its last roll."""
    started = perf_counter()

    async def play(table):
        before = table.rolls
        while perf_counter() - started < SECONDS:
            await table.roll()
        return table.rolls - before

    return sum(await asyncio.gather(*map(play, tables))) / (perf_counter() - started)


async def light_load(tables):
    taken = []
    for n in range(100):
        await asyncio.sleep(0.01)
        taken.append(await tables[n % 2].roll())
    return median(taken)


async def interleaved(measure, *subjects):
    """The median of several rounds for each subject, taking turns, after one round to warm up."""
    rounds = [[await measure(subject) for subject in subjects] for _ in range(ROUNDS + 1)]
    return [median(results) for results in zip(*rounds[1:], strict=True)]


async def against_the_baseline(folder):
    with product(folder / "product") as ours, baseline(folder / "baseline") as theirs:
        crowds = [await crowd(ours), await crowd(theirs)]
        a, b = await interleaved(rolls_per_second, *crowds)
        yield "Rolls per second, 50 tables of 6", f"{a:.0f}", f"baseline {b:.0f}: {a / b:.1f}×"
        a, b = await interleaved(light_load, *crowds)
        yield "Tap to last listener, median", ms(a), f"baseline {ms(b)}: {a / b:.2f}×"


async def complications(folder):
    """Weights and names vary, so that sheets are not simply drawn as they were before."""
    source = Random(6)
    with product(folder / "complications") as stack:
        for game in GAMES:
            table, rolls, added = await Table.start(stack, game, players=8), [], []
            for n in range(120):
                await asyncio.sleep(0.02)
                rolls.append(await table.roll())
                await asyncio.sleep(0.02)
                weight = source.randint(1, 2) if game == "qwixalted" else 1
                added.append(await table.complicate(f"Trouble {n}", weight=weight))
                if n % 3 == 2:
                    await table.end_scene()
            a, b = median(added), median(rolls)
            yield f"Complication to 8 sheets, {game}", ms(a), f"a roll {ms(b)}: {a / b:.1f}×"


async def bytes_down_a_stream(folder):
    with product(folder / "bytes") as stack:
        for game, chip in zip(GAMES, ("stunt", "up"), strict=True):
            table = await Table.start(stack, game, players=1)
            (seat,), sizes = table.players, []
            await table.complicate("Darkness")
            for path, fields in (
                (f"{seat.page}chips/", {"chip": chip}),
                (f"{table.path}complications/", {"name": "Heavy rain"}),
            ):
                before = seat.stream.received
                await timed(table.gm.browser.tap(path, **fields), [seat], NEW_ODDS)
                sizes.append(f"{(seat.stream.received - before) / 1000:.1f} kB")
            yield f"A chip, down a sheet's stream, {game}", sizes[0], f"a complication {sizes[1]}"


async def idle_streams(folder):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 16384), most))
    with product(folder / "idle") as stack:
        seats = [seat for table in await crowd(stack) for seat in table.seats]
        extra = []
        for n in range(5000 - len(seats)):
            seat = seats[n % len(seats)]
            extra.append(await seat.browser.listen(seat.stream_path))
        await asyncio.sleep(5)
        server = psutil.Process(stack.pid)
        assert not any(stream.transport.is_closing() for stream in extra)
        megabytes = server.memory_info().rss / 1e6
        yield "5,000 idle streams", f"{megabytes:.0f} MB", f"{server.num_threads()} threads"


async def workers(folder):
    if not postgres.POSTGRESQL.install():
        yield "Two workers on PostgreSQL", "not run", "install postgresql"
        return
    with postgres.temporary() as database:
        database.make_durable()
        urls = [{"SIXFOLD_DATABASE_URL": database.new_database()} for _ in range(2)]
        with (
            product(folder / "one", **urls[0]) as one,
            product(folder / "two", "--workers", "2", **urls[1]) as two,
        ):
            a, b = await interleaved(rolls_per_second, await crowd(two), await crowd(one))
            yield (
                "Rolls per second, 2 workers on PostgreSQL",
                f"{a:.0f}",
                f"1 worker {b:.0f}: {a / b:.1f}×",
            )


def ms(seconds):
    return f"{seconds * 1000:.1f} ms"
