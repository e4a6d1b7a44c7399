"""Sends an evening's taps to the code of 028eb04, and notes what it showed."""

import re
from datetime import UTC, datetime, timedelta
from html import unescape
from itertools import count, cycle, islice
from random import Random
from unittest.mock import patch

from django.test import Client
from django.urls import reverse

from sheets.models import Prompt, Table
from sheets.tokens import INVITE, SCREEN

START = datetime(2027, 1, 2, 19, tzinfo=UTC)
TIMES = (START + timedelta(seconds=17 * step) for step in count())


class Clock(datetime):
    """It moves on whenever it is read, so that entries differ in their times."""

    @classmethod
    def now(cls, tz=None):
        return next(TIMES)


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


class Browser:
    def __init__(self, key=""):
        self.client, self.key = Client(headers={"Host": "127.0.0.1"}), key

    def url(self, route, *args):
        return reverse(route, args=[self.key, *args])

    def get(self, route, *args, **query):
        response = self.client.get(self.url(route, *args), query)
        assert response.status_code == 200, (route, response)
        return response

    def lines(self, route, **query):
        return b"".join(self.get(route, **query).streaming_content).decode().splitlines()

    def shown(self):
        cards = re.findall(r'<li class="card stack luck">(.*?)</li>', self.page("statistics"), re.S)
        return {
            "csv": self.lines("csv"),
            "markdown": self.lines("markdown"),
            "statistics": [words(card) for card in cards],
        }

    def page(self, route, *args):
        return self.get(route, *args).text


class Recording:
    """One table. `entries` holds entry numbers, and `ids` rows' ids, by label."""

    def __init__(self):
        self.seats, self.seat_ids, self.recovery = {}, {}, {}
        self.entries, self.ids, self.prompts, self.complications = {}, {}, {}, {}
        self.before = {}
        self.random = Random(self.game)

    @property
    def table(self):
        return Table.objects.get(key=self.seats["gm"].key)

    def send(self, browser, url, data, thrown=()):
        """The faces in `thrown` repeat for as many dice as there are."""
        faces = cycle(thrown) if thrown else iter(lambda: self.random.randint(1, 6), None)
        with (
            patch("sheets.actions.rolls.throw", lambda many: tuple(islice(faces, many))),
            patch("django.utils.timezone.datetime", Clock),
        ):
            response = browser.client.post(url, data)
        assert response.status_code < 400, (url, data, words(response.text))
        return response

    def do(self, who, route, *args, label=None, thrown=(), **data):
        if label:
            assert label not in self.entries, label
            self.entries[label] = self.table.last_event + 1
        return self.send(self.seats[who], self.seats[who].url(route, *args), data, thrown)

    def start(self, table_name, name):
        gm = self.seats["gm"] = Browser()
        answers = {"table_name": table_name, "name": name, "game": self.game}
        gm.key = self.send(gm, "/", answers).url.split("/")[2]
        self.seat_ids["gm"] = self.table.seats.get().pk

    def join(self, who, name):
        browser = self.seats[who] = Browser(self.table.key)
        self.send(browser, browser.url("join", INVITE.token(self.table)), {"name": name})
        self.seat_ids[who] = self.table.seats.latest("pk").pk

    def link(self, who, route, *args):
        return re.search(r"/seat/\w+/", self.do(who, route, *args).text)[0]

    def newest_prompt(self):
        return Prompt.objects.filter(table=self.table, closed=False).latest("pk").pk

    def sheet(self, character_id):
        page = self.seats["gm"].page("sheet", character_id)
        trackers = re.findall(r'<input id="track-(\w+)"[^>]* value="(\d+)"', page)
        chips = re.findall(r'aria-pressed="true" data-repeats>(.*?)</button>', page)
        return {
            "odds": [unescape(odds) for odds in re.findall(r'aria-label="Roll ([^"]*)"', page)],
            "trackers": {key: int(value) for key, value in trackers},
            "armed": [words(chip) for chip in chips],
        }

    def manifest(self):
        table, gm = self.table, self.seats["gm"]
        present = set(table.characters.filter(retired=False).values_list("pk", flat=True))
        return {
            "key": table.key,
            "name": table.name,
            "invite": gm.url("join", INVITE.token(table)),
            "screen": gm.url("watch", SCREEN.token(table)),
            "recovery": self.recovery,
            "cookies": {who: b.client.cookies["sixfold"].value for who, b in self.seats.items()},
            "seats": self.seat_ids,
            "characters": self.ids,
            "names": {label: table.characters.get(pk=pk).name for label, pk in self.ids.items()},
            "complications": self.complications,
            "prompts": self.prompts,
            "combatants": [combatant.pk for combatant in table.combatants.all()],
            "last_entry": table.last_event,
            "entries": self.entries,
            "sheets": {label: self.sheet(pk) for label, pk in self.ids.items() if pk in present},
            "sheets_before": self.before,
            "shown": {who: b.shown() for who, b in self.seats.items() if who != "removed"},
            "public_csv": gm.lines("csv", public=1),
        }
