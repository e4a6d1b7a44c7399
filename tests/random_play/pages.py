"""An open page: its panels and its log as the stream has left them.

All that it knows of markup is the stream's envelope, and that an entry is an article with an id.
"""

import re
from copy import copy
from dataclasses import replace

from tests.listening import Listener

SWAP = re.compile(r'<hx-partial id="([^"]+)" hx-swap="(\w+)">(.*?)</hx-partial>', re.DOTALL)
ENTRY = re.compile(r'<article[^>]*\bid="(event-\d+)".*?</article>', re.DOTALL)
REVISION = re.compile(r' data-rev="\d+"')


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
        elif target in parts or not target.startswith("event-"):
            parts[target] = html
