"""People at a table, who do things through the same addresses as a browser."""

import re
from html import unescape

from django.test import Client
from django.urls import reverse

from sheets.games.ready_made import ready_made
from sheets.games.registry import game_of
from sheets.models import Complication, Event, Seat, Table
from sheets.tokens import INVITE


def text(response):
    """What a person would read in a response."""
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


class Person:
    def __init__(self, table=None):
        self.client = Client()
        self.table = table
        self.seat = None
        self.character_id = None

    def url(self, route, *args):
        return reverse(route, args=[self.table.key, *args])

    def get(self, route, *args, **query):
        return self.client.get(self.url(route, *args), query)

    def post(self, route, *args, **data):
        return self.client.post(self.url(route, *args), data, headers={"HX-Request": "true"})

    def do(self, route, *args, **data):
        """A post that has to succeed."""
        response = self.post(route, *args, **data)
        assert response.status_code < 400, response.text
        return response

    def join(self, name):
        self.client.post(
            self.url("join", INVITE.token(self.table)), {"name": name, "someone_else": ""}
        )
        self.seat = Seat.objects.latest("pk")
        return self

    def pick(self, index):
        name = list(ready_made(self.table.game))[index]
        self.character_id = int(self.do("pick", name=name).url.split("/")[-2])
        return self

    def stock(self, index):
        """Put a ready-made character on offer, and return it."""
        self.do("pick", name=list(ready_made(self.table.game))[index], stock=1)
        return self.table.characters.latest("pk")

    @property
    def character(self):
        return game_of(self.table).character(self.table.pk, self.character_id)

    def buttons(self):
        """For each skill on the sheet: its key, and what its button says after the name."""
        page = self.get("sheet", self.character_id).text
        found = re.findall(r'value="([^"]*)" aria-label="Roll ([^,]*), ([^"]*)"', page)
        return {unescape(name): (key, unescape(odds)) for key, name, odds in found}

    def odds(self, skill):
        return self.buttons()[skill][1]

    def key(self, skill=None):
        buttons = self.buttons()
        return buttons[skill or next(iter(buttons))][0]

    def roll(self, skill=None, **data):
        """Roll a skill, by default the sheet's first, and return the event."""
        self.do("roll", self.character_id, skill=self.key(skill), **data)
        return Event.objects.filter(table=self.table, kind="roll").latest("number")

    def chip(self, *keys):
        for key in keys:
            self.do("chips", self.character_id, chip=key)

    def complicate(self, name, **options):
        self.do("add-complication", name=name, **options)
        return Complication.objects.latest("pk")

    def edit(self, part, entry, field, value, **data):
        return self.post(
            "save-field", self.character_id, part, entry.pk, field, **{field: value}, **data
        )

    def npcs(self):
        return list(game_of(self.table).characters(self.table.pk).filter(is_npc=True))

    def add_npcs(self, name, count=1, **numbers):
        self.do("add-npcs", name=name, count=count, **numbers)
        return self.npcs()[-count:]

    def prepare(self, title, notes=""):
        self.do("add-scene", title=title)
        scene = self.table.scenes.latest("pk")
        self.do("write-scene", scene.pk, "notes", notes=notes)
        return scene

    def write_handout(self, title, text, scene=""):
        self.do("add-handout", title=title, scene=scene)
        handout = self.table.handouts.latest("pk")
        self.do("write-handout", handout.pk, "text", text=text)
        return handout

    def start_fight(self):
        self.do("start-fight", characters=[c.pk for c in self.table.characters.all()])

    def attacks(self, character_id):
        return re.findall(r'id="attack-with-(\w+)"', self.get("attack", character_id).text)

    def download(self, route, **query):
        return b"".join(self.get(route, **query).streaming_content).decode()

    def log(self):
        return text(self.get("log", before=10**9))


class Cast:
    """Ana plays the first ready-made character, and Ben the second."""

    def __init__(self, game):
        self.gm = Person()
        self.gm.client.post("/", {"table_name": "The Ford", "name": "Morgan", "game": game})
        self.table = self.gm.table = Table.objects.latest("pk")
        self.gm.seat = self.table.seats.get()
        self.ana = Person(self.table).join("Ana").pick(0)
        self.ben = Person(self.table).join("Ben").pick(1)
        self.stranger = Person(self.table)

    def events(self, **where):
        return Event.objects.filter(table=self.table, **where).order_by("number")
