"""An open page: its panels and its log as the stream has left them.

All that it knows of markup is the stream's envelope, and that an entry is an article with an id.
"""

import re
from copy import copy
from dataclasses import replace

from tests.listening import Listener

SWAP = re.compile(r'<hx-partial id="([^"]+)" hx-swap="(\w+)">(.*?)</hx-partial>', re.DOTALL)
ENTRY = re.compile(r'<article[^>]*\bid="(event-\d+)".*?</article>', re.DOTALL)
REVISION = re.compile(r' data-rev="\d+"| (?=>)')
DIV = re.compile(r"<div\b|</div>")


class Page:
    def __init__(self, person, screen, reader):
        self.reader = reader
        """Whose eyes are on it. None is anyone in the room."""
        self.listener = Listener(person, screen)
        self.redraw()
        self.parts, self.heard = dict(self.fresh_parts), ""

    def redraw(self):
        """Draw it all afresh, as the stream does for a page that has lost its place."""
        lost = copy(self.listener)
        lost.subscriber = replace(lost.subscriber, after=10**9)
        self.fresh, self.fresh_parts = lost.hear(), {}
        swap_into(self.fresh_parts, self.fresh)

    def listen(self):
        self.heard = self.listener.hear()
        swap_into(self.parts, self.heard)
        self.redraw()


def swap_into(parts, sent):
    """As in a browser, an entry that is not on the page cannot be replaced."""
    for target, _, html in SWAP.findall(REVISION.sub("", sent.replace("\ndata: ", "\n"))):
        if target == "log":
            parts.update((entry[1], entry[0]) for entry in ENTRY.finditer(html))
        elif whole := next((p for p in parts if is_inside(target, p, parts)), None):
            parts[whole] = with_replaced(parts[whole], target, html)
        elif target in parts or not target.startswith("event-"):
            parts[target] = html


def is_inside(target, part, parts):
    return target not in parts and f'<div id="{target}"' in parts[part]


def with_replaced(whole, target, html):
    """A panel, with a piece that was sent by itself."""
    start, depth = whole.index(f'<div id="{target}"'), 0
    for tag in DIV.finditer(whole, start):
        depth += -1 if tag[0] == "</div>" else 1
        if not depth:
            return whole[:start] + html + whole[tag.end() :]
    raise AssertionError(f"{target} is never closed.")
