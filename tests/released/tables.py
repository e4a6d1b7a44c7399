"""A table from the release, as its people find it today: by its routes and pages alone."""

import csv
import json
import re
from html import unescape

from django.test import Client
from django.urls import reverse

from tests.released.upgrades import RELEASE

MANIFEST = json.loads((RELEASE / "manifest.json").read_text(encoding="utf-8"))


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def tags(name, html):
    """The attributes of each such element."""
    return [
        {key: unescape(value) for key, value in re.findall(r'([\w-]+)="([^"]*)"', attributes)}
        for attributes in re.findall(rf"<{name}\s([^>]*)>", html)
    ]


def by_number(csv_lines):
    return {int(row["Number"]): row for row in csv.DictReader(without_mark(csv_lines))}


def without_mark(lines):
    return [lines[0].removeprefix("\ufeff"), *lines[1:]]


def armed_chips(page):
    """Each one's name and badge, as the page's script shows them."""
    armed = json.loads(unescape(re.search(r'data-armed="(.*?)"', page)[1]))
    chips = {tag["value"]: tag for tag in tags("button", page) if tag.get("name") == "chip"}
    return sorted(
        f"{chips[key]['data-label']} {chips[key]['data-badges'].split()[taps - 1]}"
        for key, taps in armed.items()
    )


class Browser:
    def __init__(self, table_key, cookie=None):
        self.key, self.client = table_key, Client()
        if cookie:
            self.client.cookies["sixfold"] = cookie

    def url(self, route, *args):
        return reverse(route, args=[self.key, *args])

    def get(self, route, *args, **query):
        return self.client.get(self.url(route, *args), query)

    def page(self, route, *args, **query):
        response = self.get(route, *args, **query)
        assert response.status_code == 200
        return response.text

    def post(self, route, *args, **data):
        return self.client.post(self.url(route, *args), data, headers={"HX-Request": "true"})

    def do(self, route, *args, **data):
        response = self.post(route, *args, **data)
        assert response.status_code < 400, response.text
        return response

    def lines(self, route, **query):
        return b"".join(self.get(route, **query).streaming_content).decode().splitlines()

    def entries(self, **query):
        return by_number(self.lines("csv", **query))

    def newest_entry(self):
        return list(self.entries().values())[-1]

    def log(self):
        """Every page of it."""
        pages = [self.page("log", before=10**9)]
        while older := re.search(r"\?before=(\d+)", pages[-1]):
            pages.append(self.page("log", before=older[1]))
        return "".join(pages)

    def statistics(self):
        cards = re.findall(r'<li class="[^"]*\bluck\b.*?</li>', self.page("statistics"), re.S)
        return [words(card) for card in cards]

    def waiting_prompts(self, route, *args):
        """The ids of those that a page offers to answer."""
        return {int(pk) for pk in re.findall(r"/prompts/(\d+)/", self.page(route, *args))}


class OldTable:
    """`then` is the manifest's record of it. Characters and entries go by their labels there."""

    def __init__(self, game):
        self.game, self.then = game, MANIFEST["tables"][game]
        self.ids, self.numbers = self.then["characters"], self.then["entries"]
        self.prompts = self.then["prompts"]
        self.seats = {who: self.browser(cookie) for who, cookie in self.then["cookies"].items()}
        self.gm, self.ana, self.ben, self.cy = map(self.seats.get, ("gm", "ana", "ben", "cy"))

    def browser(self, cookie=None):
        return Browser(self.then["key"], cookie)

    def sheet(self, character):
        page = self.gm.page("sheet", self.ids[character])
        spoken = [button.get("aria-label", "") for button in tags("button", page)]
        trackers = re.findall(r'{"tracker": "(\w+)"}.*?<b>(\d+)', page, re.S)
        return {
            "odds": [label.removeprefix("Roll ") for label in spoken if label.startswith("Roll ")],
            "trackers": {key: int(value) for key, value in trackers},
            "armed": armed_chips(page),
        }

    def tracker(self, character, key):
        return self.sheet(character)["trackers"][key]

    def try_undo(self, label):
        """An undo that takes other entries with it asks first, and the GM agrees."""
        response = self.gm.post("undo", self.numbers[label])
        also = [tag["value"] for tag in tags("input", response.text) if tag.get("name") == "also"]
        if response.status_code == 409 and also:
            return self.gm.post("undo", self.numbers[label], also=also)
        return response

    def undo(self, label):
        response = self.try_undo(label)
        assert response.status_code < 400, response.text
        assert re.search("Voided|Undone", self.gm.entries()[self.numbers[label]]["Remarks"])
