"""A table at its limits, which then does its worst: `worst_table GAME PORT`.

It runs in a process of its own, on the data folder of a server. A line of input starts it, and
another makes it stop and print how it was answered.
"""

import asyncio
import os
import sys
from collections import Counter
from contextlib import suppress
from itertools import cycle

import httpx

from benchmarks import in_django  # Sets Django up.

# isort: split
from django.test.utils import setup_test_environment
from django.urls import reverse

from benchmarks.stacks import Stack
from benchmarks.wire import Browser
from sheets import limits
from sheets.games.ready_made import ready_made
from sheets.games.registry import game_of
from sheets.models import Handout, Picture, PreparedScene, Table
from tests.cast import Cast, Person
from tests.photos import drawing

LONG = ("- **a** [b](https://c.test) _d_\n" * 1000)[: limits.TEXT_LENGTH]
LOG_ENTRIES = 100_000


def fill_lists(character, parts, text=""):
    for part in parts:
        new = [part.blank() for _ in range(limits.LIST_LENGTH - len(part.entries(character)))]
        for n, entry in enumerate(new):
            entry.character, entry.name, entry.text = character, f"{part.noun} {n}", text
            entry.ability = getattr(entry, "ability", "") or "Rage"
        type(new[0]).objects.bulk_create(new)


def build(game):
    """Every list of one sheet is full, and one list of all the others, which nears SHEET_BYTES."""
    cast = Cast(game)
    gm, table = cast.gm, cast.table
    players = [cast.ana, cast.ben]
    players += [Person(table).join(f"P{n}").pick(n % 5) for n in range(limits.SEATS - 3)]
    for n in range(50):
        players[n].roll()
    in_django.grow(table.key, LOG_ENTRIES)
    scene = gm.prepare("Everything", LONG)
    for n in range(limits.IN_A_SCENE):
        gm.do("prepare-complication", scene.pk, name=f"Prepared {n}")
        gm.do("start-clock", name=f"Clock {n}", size=6)
    scene.complications.update(in_force=True)
    while room := limits.CHARACTERS - table.characters.count():
        gm.do("pick", name=list(ready_made(game))[room % 5], stock=1)
    ids = list(table.characters.values_list("pk", flat=True))
    gm.do("ask", skill="Dodge", characters=ids)
    for n in range(limits.COMPLICATIONS):
        bonus = {"effect": "bonus", "weight": 10} if game == "qwixalted" and n > 9 else {}
        gm.complicate(f"Trouble {n}", **bonus)
    lists = [part for part in game_of(table).parts if part.noun]
    for character in game_of(table).characters(table.pk):
        is_fullest = character.pk == cast.ana.character_id
        fill_lists(character, lists if is_fullest else lists[:1], LONG[:1000] * is_fullest)
    PreparedScene.objects.bulk_create(
        PreparedScene(table=table, title=f"Scene {n}", notes=LONG, position=n)
        for n in range(limits.SCENES - 1)
    )
    handouts = Handout.objects.bulk_create(
        Handout(table=table, title=f"Handout {n}", text=f"{n}{LONG[4:]}", shown_at=1)
        for n in range(limits.HANDOUTS)
    )
    content = os.urandom(limits.TABLE_PICTURE_BYTES // limits.HANDOUTS - 100)
    Picture.objects.bulk_create(Picture(table=table, handout=h, content=content) for h in handouts)
    return cast, players, ids, scene, handouts[0]


class Worst:
    def __init__(self, game, stack):
        self.stack, self.answers = stack, Counter()
        self.cast, self.players, self.ids, self.scene, self.handout = build(game)
        self.after = Table.objects.get(pk=self.cast.table.pk).last_event
        self.skill = "Dodge" if game == "qwixalted" else "Rage"

    def cookies(self, person):
        return {"sixfold": person.client.cookies["sixfold"].value, "csrftoken": "c" * 32}

    async def listen(self):
        for person in (self.cast.gm, *self.players):
            browser = Browser(self.stack)
            browser.cookies = self.cookies(person)
            screen = f"sheet&character={person.character_id}" if person.character_id else "gm"
            path = f"{person.url('stream')}?screen={screen}&after={self.after}"
            for _ in range(limits.STREAMS_PER_SEAT):
                reader, writer = await asyncio.open_connection("127.0.0.1", self.stack.port)
                writer.write(browser.head("GET", path))
                assert b" 200 " in await reader.readline()
                writer.transport.set_protocol(asyncio.Protocol())  # Reads all, and keeps nothing.
                yield writer

    async def repeat(self, person, *requests):
        """Each request is a method, a route with its arguments, and httpx's options."""
        async with httpx.AsyncClient(
            base_url=self.stack.url,
            cookies=self.cookies(person),
            headers={"X-CSRFToken": "c" * 32, "HX-Request": "true"},
            trust_env=False,
            timeout=None,
        ) as client:
            for method, (route, *args), options in cycle(requests):
                path, status = reverse(route, args=[person.table.key, *args]), 429
                while status == 429:
                    with suppress(httpx.TransportError):
                        async with client.stream(method, path, **options) as answer:
                            status = answer.status_code
                            async for _ in answer.aiter_raw():
                                pass
                    self.answers[f"{method} {status}"] += 1
                    await asyncio.sleep(0.1 * (status == 429))

    def jobs(self):
        gm, ana, own = self.cast.gm, self.cast.ana, self.cast.ana.character_id

        def get(*route, **params):
            return "GET", route, {"params": params}

        def post(*route, **data):
            return "POST", route, {"data": data}

        fight = post("start-fight", characters=self.ids), post("reroll"), post("end-fight")
        picture = {"files": {"picture": ("map.png", drawing())}}
        return [
            self.repeat(gm, *fight, post("begin-scene", self.scene.pk), post("end-scene")),
            self.repeat(gm, post("heal-party"), post("award", points=1)),
            self.repeat(gm, post("ask", skill="Dodge"), post("add-complication", name="Fog")),
            self.repeat(gm, ("POST", ("handout-picture", self.handout.pk), picture)),
            self.repeat(ana, post("save-field", own, "basics", own, "notes", notes=LONG)),
            self.repeat(gm, get("table"), get("preview-complication", name="Fog")),
            self.repeat(gm, get("prepare"), get("notes"), get("handout", self.handout.pk)),
            self.repeat(gm, get("recap"), get("full-log"), get("statistics")),
            self.repeat(gm, get("csv"), get("markdown")),
            self.repeat(ana, get("sheet", own), get("edit", own), get("export", own)),
            *(
                self.repeat(player, post("roll", player.character_id, skill=self.skill))
                for player in self.players[:10]
            ),
        ]

    async def run(self):
        streams = [stream async for stream in self.listen()]
        print("ready", flush=True)
        await asyncio.to_thread(input)
        jobs = [asyncio.create_task(job) for job in self.jobs()]
        await asyncio.to_thread(input)
        for job in jobs:
            job.result() if job.done() else job.cancel()
        still_open = sum(not stream.is_closing() for stream in streams)
        answers = ", ".join(f"{n} × {what}" for what, n in sorted(self.answers.items()))
        print(f"{answers}; {still_open} streams open")


if __name__ == "__main__":
    setup_test_environment()
    worst = Worst(sys.argv[1], Stack(int(sys.argv[2]), 0))
    os.nice(10)  # Its browsers would be on other machines.
    asyncio.run(worst.run())
