"""Whether anything slows down as a campaign grows."""

import asyncio
import re
import subprocess
import sys
from statistics import median
from time import perf_counter

import httpx
import psutil

from benchmarks.delivery import ms
from benchmarks.stacks import RAISED_LIMITS, product
from benchmarks.tables import Table
from tests.server import ROOT, SQLITE, environment, manage


def campaign(data_dir, *args):
    command = [sys.executable, "-m", "benchmarks.campaign", *map(str, args)]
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
    campaign(data_dir, "grow", table.path.split("/")[2], entries - 30)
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


async def long_logs(folder):
    data_dir = folder / "long"
    with product(data_dir) as stack:
        short, long = await played(stack, data_dir, 100), await played(stack, data_dir, 100_000)
        crowded = await played(stack, data_dir, 100, characters=60)
        screens = {
            "Sheet": (player, lambda t: player(t).page),
            "GM screen": (gm, lambda t: t.path),
            "Log page": (player, lambda t: f"{t.path}log/?before=95"),
            "Roll": (player, lambda t: f"{player(t).page}roll/"),
        }

        async def compare(name, tables, label):
            seat_of, path_of = screens[name]
            act, skill = (Table.roll, ["Melee"]) if name == "Roll" else (page(seat_of, path_of), [])
            a, b = await side_by_side(act, tables, 100)
            cookies = (seat_of(table).browser.cookies["sixfold"] for table in tables)
            counts = [
                campaign(data_dir, "queries", cookie, path_of(table), *skill)
                for cookie, table in zip(cookies, tables, strict=True)
            ]
            return (
                f"{name}, {label[0]}",
                ms(a),
                f"{label[1]} {ms(b)}: {a / b:.2f}×, queries {' and '.join(counts)}",
            )

        for name in screens:
            yield await compare(name, (long, short), ("100,000 entries", "with 100"))
        yield await compare("GM screen", (crowded, short), ("60 characters", "with 6"))
        yield await download_during_play(stack, long, short)


async def download_during_play(stack, long, other):
    server, rolls, memory = psutil.Process(stack.pid), [], []
    before = server.memory_info().rss
    download = asyncio.ensure_future(asyncio.to_thread(fetch, long, "recap/log.csv"))
    while not download.done():
        rolls.append(await other.roll())
        memory.append(server.memory_info().rss - before)
        await asyncio.sleep(0.02)
    beside = f"rolls meanwhile {ms(median(rolls))}, memory +{max(memory) / 1e6:.0f} MB"
    return "CSV of 100,000 entries", f"{download.result():.1f} s", beside


def fetch(table, path):
    browser, started = table.gm.browser, perf_counter()
    url = f"{browser.stack.url}{table.path}{path}"
    with httpx.stream("GET", url, cookies=browser.cookies, trust_env=False, timeout=60) as answer:
        answer.raise_for_status()
        for _ in answer.iter_raw():
            pass
    return perf_counter() - started


async def fight(table):
    """Start a fight of everyone, and end it."""
    browser = table.gm.browser
    everyone = re.findall(r'value="(\d+)"', (await browser.get(f"{table.path}fight/")).text)
    await browser.post(f"{table.path}fight/", characters=everyone)
    await browser.get(f"{player(table).page}attack/")
    await browser.post(f"{table.path}fight/end/")


async def carry(table):
    browser = player(table).browser
    file = (await browser.get(f"{player(table).page}export/")).text
    added = await browser.post(f"{table.path}characters/import/", htmx=False, previewed=file)
    await browser.post(f"{added.location}retire/", htmx=False)


async def create(table):
    browser = player(table).browser
    added = await browser.post(f"{table.path}characters/new/", htmx=False, name="New")
    await browser.post(f"{added.location}retire/", htmx=False)


def rename(table):
    seat = player(table)
    return seat.browser.post(f"{seat.page}edit/basics/{seat.page.split('/')[-2]}/name/", name="A")


ACTS = {
    "Choosing a character": page(player, lambda t: f"{t.path}characters/"),
    "Creation form": page(player, lambda t: f"{t.path}characters/new/"),
    "Create and retire": create,
    "Edit mode": page(player, lambda t: f"{player(t).page}edit/"),
    "Saving a field": rename,
    "Export, import and retire": carry,
    "Tapping a chip": lambda t: player(t).browser.post(f"{player(t).page}chips/", chip="stunt"),
    "Complication preview": page(gm, lambda t: f"{t.path}complications/preview/?name=Fog"),
    "Start a fight, see attacks, end it": fight,
    "Settings": page(gm, lambda t: f"{t.path}settings/"),
    "Recap page": page(gm, lambda t: f"{t.path}recap/"),
    "Dice statistics": page(gm, lambda t: f"{t.path}dice/"),
    "Markdown": lambda t: asyncio.to_thread(fetch, t, "recap/log.md"),
    "Odds page": page(gm, lambda t: "/odds/qwixalted/"),
}


async def everything_else(folder):
    """A usual campaign of 6 characters and 3,000 entries, against one ten times the size."""
    usual, tenfold = folder / "usual", folder / "tenfold"
    with product(usual) as small, product(tenfold) as large:
        tables = await played(small, usual, 3000), await played(large, tenfold, 30_000, 60)
        for name, act in ACTS.items():
            a, b = await side_by_side(act, tables, 7)
            yield name, ms(a), f"tenfold {ms(b)}"

    def command(*args):
        return lambda data_dir: manage(
            data_dir, *args, f"{data_dir}.backup", **SQLITE
        ).check_returncode()

    def start(data_dir):
        with product(data_dir):
            return perf_counter()

    for name, run in {
        "Backup": command("backup"),
        "Restore": command("restore"),
        "Start-up": start,
    }.items():
        taken = []
        for data_dir in (usual, tenfold):
            started = perf_counter()
            taken.append((run(data_dir) or perf_counter()) - started)
        yield name, f"{taken[0]:.1f} s", f"tenfold {taken[1]:.1f} s"
