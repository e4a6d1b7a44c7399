"""Markdown from one person is drawn on everyone's page."""

from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheets.markdown import as_html

TAGS = {
    *[
        "p",
        "br",
        "hr",
        "em",
        "strong",
        "s",
        "code",
        "pre",
        "blockquote",
        "ul",
        "ol",
        "li",
        "a",
        "h3",
        "h4",
        "h5",
        "h6",
    ]
}
ATTRIBUTES = {"href", "title", "target", "rel", "start", "class"}
PIECES = [
    *"[]()<>!*_`#\"'\\&:\n ", "```", "javascript:", "JaVa\tScRiPt:", "data:image/png;", "https://a",
    "<script>", "<img src=x onerror=y>", "&#106;", " hx-get=/", "//b", "/t/x/", "[a]: ",
]  # fmt: skip


def elements(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def test_a_text_reads_as_it_was_meant():
    assert as_html("# Tide\n**Run**\nnow\n- [map](https://example.org/a)") == (
        "<h3>Tide</h3>\n<p><strong>Run</strong><br />\nnow</p>\n<ul>\n"
        '<li><a href="https://example.org/a" target="_blank" rel="noopener noreferrer">map</a></li>'
        "\n</ul>\n"
    )


@pytest.mark.parametrize(
    "text",
    ["<b>a</b>", "[a](javascript:alert(1))", "[a](&#106;avascript:x)", "[a](/t/x/)", "<data:a>"],
)
def test_html_and_unsafe_links_stay_text(text):
    assert [tag for tag, _ in elements(as_html(text))] == ["p"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_no_text_makes_anything_but_plain_markup(text):
    for tag, attributes in elements(as_html(text)):
        assert tag in TAGS
        assert set(attributes) <= ATTRIBUTES
        assert attributes.get("href", "https://").startswith("https://")
