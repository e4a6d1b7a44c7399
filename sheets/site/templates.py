"""A template loader that strips the indentation and line breaks from templates."""

import re

from django.template import Origin
from django.template.loaders import filesystem

LINE_BREAK = re.compile(r"[ \t]*\n[ \t\n]*")
OPENING_TAG = r"<(?!input|img)[a-z](?:\{%.*?%\}|[^<>])*+(?<!/)>"
LOGIC_LINE = r"^(?:\{% (?:if|elif|else|for|empty|with|block|end\w+) (?>.*?%\})|\{#.*#\})"
BREAK_AFTER = re.compile(rf"({OPENING_TAG}|{LOGIC_LINE})\n", re.MULTILINE)
BREAK_BEFORE_CLOSING = re.compile(r"\n(?=</|/?>)")


class Loader(filesystem.Loader):
    """Loads each template as one line, since a stream pays for every line break and indent.

    The rule: a line break is one space, as in HTML, but not just inside an element. So
    `<p>⏎<b>Ana</b>⏎rolls⏎</p>` is sent as `<p><b>Ana</b> rolls</p>`, and things that must touch
    go on one line. A line that holds only an `if`, `for`, `with`, `block` or comment adds nothing.

    Values are filled in later, so a textarea's text keeps its line breaks.
    """

    def get_contents(self, origin: Origin) -> str:
        return one_line(super().get_contents(origin))


def one_line(source: str) -> str:
    text = LINE_BREAK.sub("\n", source.strip())
    text = BREAK_AFTER.sub(r"\1", text)
    return BREAK_BEFORE_CLOSING.sub("", text).replace("\n", " ")
