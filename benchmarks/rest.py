"""Every other screen and command."""

import asyncio
import re
from time import perf_counter

from benchmarks.backups import command
from benchmarks.campaigns import fetch, gm, page, played, player, prepare, side_by_side
from benchmarks.delivery import ms
from benchmarks.stacks import product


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


async def begin(table):
    for path in (f"{table.scene}begin/", f"{table.path}log/scene/"):
        await table.gm.browser.post(path)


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
    "GM screen": page(gm, lambda t: t.path),
    "A character's card": page(gm, lambda t: f"{player(t).page}card/"),
    "Ask for a roll": page(gm, lambda t: f"{t.path}ask/"),
    "Contest": page(gm, lambda t: f"{t.path}contest/"),
    "Spend experience": page(player, lambda t: f"{player(t).page}experience/"),
    "Heal the party": lambda t: t.gm.browser.post(f"{t.path}heal/"),
    "A scene in Prepare": page(gm, lambda t: t.scene),
    "Saving its notes": lambda t: t.gm.browser.post(f"{t.scene}write/notes/", notes="Tide"),
    "Begin a scene, and end it": begin,
    "Notes and handouts": page(player, lambda t: f"{t.path}notes/"),
    "Home": page(player, lambda t: "/"),
    "Settings": page(gm, lambda t: f"{t.path}settings/"),
    "Recap page": page(gm, lambda t: f"{t.path}recap/log/"),
    "Previously": page(gm, lambda t: f"{t.path}recap/"),
    "Dice statistics": page(gm, lambda t: f"{t.path}dice/"),
    "Markdown": lambda t: asyncio.to_thread(fetch, t, "recap/log.md"),
    "Odds page": page(gm, lambda t: "/odds/qwixalted/"),
}


async def everything_else(folder):
    """A usual campaign of 6 characters, 20 scenes and 3,000 entries, against one ten times that."""
    usual, tenfold = folder / "usual", folder / "tenfold"
    with product(usual) as small, product(tenfold) as large:
        tables = await played(small, usual, 3000), await played(large, tenfold, 30_000, 60)
        for table, scenes in zip(tables, (20, 200), strict=True):
            await prepare(table, scenes, scenes * 3 // 4)
        for name, act in ACTS.items():
            a, b = await side_by_side(act, tables, 7)
            yield name, ms(a), f"tenfold {ms(b)}"

    a, b = (start_up(data_dir) for data_dir in (usual, tenfold))
    yield "Start-up", f"{a:.1f} s", f"tenfold {b:.1f} s"
    for name in ("backup", "restore"):
        (a, _), (b, _) = (command(d, "", name, f"{d}.backup") for d in (usual, tenfold))
        yield name.title(), f"{a:.1f} s", f"tenfold {b:.1f} s"


def start_up(data_dir):
    started = perf_counter()
    with product(data_dir):
        return perf_counter() - started
