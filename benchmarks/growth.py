"""Whether play slows down as a campaign grows."""

import asyncio
from statistics import median

import psutil

from benchmarks.campaigns import fetch, gm, in_django, page, played, player, prepare, side_by_side
from benchmarks.delivery import ms
from benchmarks.stacks import product
from benchmarks.tables import Table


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
                in_django(data_dir, "queries", cookie, path_of(table), *skill)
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


async def many_sessions(folder):
    data_dir = folder / "sessions"
    with product(data_dir) as stack:
        tables = []
        for sessions, entries in ((50, 50_000), (1, 1_000), (1, 100)):
            tables.append(table := await played(stack, data_dir, entries))
            table.leave()
            in_django(data_dir, "divide", table.path.split("/")[2], sessions)
        recap = page(player, lambda t: f"{t.path}recap/")
        long, one, new = await side_by_side(recap, tables, 100)
        beside = f"one such session {ms(one)}, 100 entries {ms(new)}"
        yield "Previously, 50 sessions and 50,000 entries", ms(long), beside


async def long_campaign(folder):
    data_dir = folder / "campaign"
    with product(data_dir) as stack:
        tables = []
        for sessions, entries, scenes, npcs in ((50, 50_000, 200, 150), (1, 100, 3, 3)):
            tables.append(table := await played(stack, data_dir, entries))
            in_django(data_dir, "divide", table.path.split("/")[2], sessions)
            await prepare(table, scenes, npcs)
        long, new = await side_by_side(page(gm, lambda t: t.path), tables, 100)
        beside = f"a new one {ms(new)}: {long / new:.2f}×"
        yield "GM screen, 50 sessions, 200 scenes, 150 NPCs", ms(long), beside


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
