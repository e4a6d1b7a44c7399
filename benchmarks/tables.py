"""Tables set up as people would, through the real pages."""

import asyncio
import re
from dataclasses import dataclass
from html import unescape
from time import perf_counter

from benchmarks.wire import PATIENCE, Browser

END_OF_MESSAGE = b"\n\n"
A_ROLL = (b'hx-swap="afterbegin"', b"Die showing", END_OF_MESSAGE)
NEW_ODDS = (b'class="rolls"', END_OF_MESSAGE)


@dataclass
class Seat:
    browser: Browser
    page: str
    skills: tuple[str, ...] = ()
    stream: object = None

    async def open(self):
        """Load the page, and start its stream."""
        page = (await self.browser.get(self.page)).text
        self.skills = re.findall(r'name="skill" value="([^"]*)" aria-label="Roll ', page)
        path, after = re.search(r'data-stream="([^"]*)"[^>]* data-after="(\d+)"', page).groups()
        self.stream_path = f"{unescape(path)}&after={after}"
        self.stream = await self.browser.listen(self.stream_path)


class Table:
    @classmethod
    async def start(cls, stack, game, players):
        table, browser = cls(), Browser(stack)
        await browser.get("/")
        started = await browser.post("/", htmx=False, table_name="Bench", name="GM", game=game)
        table.path, table.rolls = started.location, 0
        table.gm = Seat(browser, table.path)
        table.invite = re.search(r"/join/[\w/]+", (await browser.get(table.path)).text)[0]
        table.players = [await table.join(stack, n) for n in range(players)]
        for seat in table.seats:
            await seat.open()
        return table

    async def join(self, stack, n):
        browser, pick = Browser(stack), f"{self.path}characters/"
        await browser.get(self.invite)
        await browser.post(self.invite, htmx=False, name=f"Player {n}")
        names = re.findall(r'name="name" value="([^"]*)"', (await browser.get(pick)).text)
        picked = await browser.post(pick, htmx=False, name=unescape(names[n % len(names)]))
        return Seat(browser, picked.location)

    @property
    def seats(self):
        return [self.gm, *self.players]

    async def roll(self):
        """The next player rolls their next skill. Returns the seconds until every seat has it."""
        self.rolls += 1
        turn, index = divmod(self.rolls, len(self.players))
        player = self.players[index]
        skill = player.skills[turn % len(player.skills)]
        return await timed(
            player.browser.tap(f"{player.page}roll/", skill=skill), self.seats, A_ROLL
        )

    async def complicate(self, name, **options):
        """Returns the seconds until every sheet has its new odds."""
        tap = self.gm.browser.tap(f"{self.path}complications/", name=name, **options)
        return await timed(tap, self.players, NEW_ODDS)

    async def end_scene(self):
        await timed(self.gm.browser.post(f"{self.path}log/scene/"), self.players, NEW_ODDS)

    def leave(self):
        for seat in self.seats:
            seat.stream.transport.close()
            seat.browser.close()


async def timed(tap, seats, marks):
    heard = asyncio.gather(*(seat.stream.next(*marks) for seat in seats))
    started = perf_counter()
    answered = asyncio.ensure_future(tap)
    await asyncio.wait_for(heard, PATIENCE)
    took = perf_counter() - started
    await answered
    return took
