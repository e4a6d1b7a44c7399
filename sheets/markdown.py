"""Notes and handouts as HTML. Raw HTML stays text, and a link can lead only to the web or mail."""

import re

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from engine.caching import bounded_cache

SAFE_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)
TOP_HEADING = 3
"""The page around a text has the first two levels."""


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(SAFE_LINK.match(url))


def _fit_into_page(state: StateCore) -> None:
    """Headings go under the page's own, and a link leaves the table open behind it."""
    for block in state.tokens:
        if block.type in ("heading_open", "heading_close"):
            block.tag = f"h{min(int(block.tag[1]) + TOP_HEADING - 1, 6)}"
        for link in (token for token in block.children or () if token.type == "link_open"):
            link.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}


# A picture from elsewhere would tell that site who is reading.
_parser = _Parser("commonmark", {"html": False, "breaks": True})
_parser.enable("strikethrough").disable("image")
_parser.core.ruler.push("fit_into_page", _fit_into_page)


@bounded_cache(megabytes=4)
def as_html(text: str) -> SafeString:
    return SafeString(_parser.render(text))
