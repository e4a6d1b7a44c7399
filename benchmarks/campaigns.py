"""Tables with a past, and timing the same act at several of them."""

import subprocess
import sys
from statistics import median
from time import perf_counter

import httpx

from benchmarks.stacks import RAISED_LIMITS
from benchmarks.tables import Table
from tests.server import ROOT, SQLITE, environment


def in_django(data_dir, *args):
    command = [sys.executable, "-m", "benchmarks.in_django", *map(str, args)]
    env = environment(data_dir, **SQLITE | RAISED_LIMITS)
    return subprocess.check_output(command, cwd=ROOT, env=env, text=True).strip()


async def played(stack, data_dir, entries, characters=6):
    """A table with so many characters, and a log of so many entries that ends in real play."""
    table = await Table.start(stack, "qwixalted", players=5)
    for _ in range(characters - 5):
        await table.gm.browser.post(f"{table.path}characters/", name="Tavi Emberwake", stock=1)
    await table.end_scene()
    await table.complicate("Darkness")
    for _ in range(50):
        await table.roll()
    table.leave()
    in_django(data_dir, "grow", table.path.split("/")[2], entries - 30)
    for seat in table.seats:
        await seat.open()
    for _ in range(30):
        await table.roll()
    return table


async def side_by_side(act, tables, times):
    """The median time of an act at each table, taking turns."""
    taken = [[] for _ in tables]
    for _ in range(times):
        for table, samples in zip(tables, taken, strict=True):
            started = perf_counter()
            await act(table)
            samples.append(perf_counter() - started)
    return [median(samples) for samples in taken]


def page(seat_of, path_of):
    return lambda table: seat_of(table).browser.get(path_of(table))


def gm(table):
    return table.gm


def player(table):
    return table.players[0]


def fetch(table, path):
    browser, started = table.gm.browser, perf_counter()
    url = f"{browser.stack.url}{table.path}{path}"
    with httpx.stream("GET", url, cookies=browser.cookies, trust_env=False, timeout=60) as answer:
        answer.raise_for_status()
        for _ in answer.iter_raw():
            pass
    return perf_counter() - started


async def prepare(table, scenes, npcs):
    """Scenes with notes, a complication and a handout each, all but the last two played."""
    browser, notes = table.gm.browser, "The **tide** turns.\n\n- Ask for a roll\n" * 40
    for n in range(scenes):
        added = await browser.post(f"{table.path}prepare/new/", htmx=False, title=f"Scene {n}")
        table.scene = scene = added.location
        await browser.post(f"{scene}write/notes/", notes=notes)
        await browser.post(f"{scene}complications/", name="Fog")
        await browser.post(f"{table.path}handouts/", title="A map", scene=scene.split("/")[-2])
        if (n + 1) * npcs // scenes > n * npcs // scenes:
            await browser.post(f"{scene}npcs/", name=f"Villain of {n}th street")
        if n < max(1, scenes - 2):
            await browser.post(f"{scene}begin/")
