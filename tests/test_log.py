import re

from sheets.events.codec import IS_LOGGED
from sheets.live import frames
from sheets.models import Change
from tests.listening import Listener


def numbers(html):
    return [int(number) for number in re.findall(r'<article id="event-(\d+)"', html)]


def test_paging_back_has_no_gap_or_repeat_while_new_entries_arrive(qwixalted):
    ana = qwixalted.ana
    for _ in range(35):
        ana.chip("stunt")
        ana.do("roll", ana.character_id, skill="Melee")
        qwixalted.ben.do("roll", qwixalted.ben.character_id, skill="Melee")
    logged = [event.number for event in qwixalted.events().filter(IS_LOGGED)]
    page = qwixalted.gm.get("table").text
    seen = numbers(page)
    while older := re.search(r"before=(\d+)", page):
        ana.roll()
        page = qwixalted.gm.get("log", before=older[1]).text
        seen += numbers(page)
    assert seen == logged[::-1]


def test_the_stream_brings_exactly_what_the_page_lacks(cast):
    listener = Listener(cast.ben)
    rolls = [cast.ana.roll().number for _ in range(3)]
    assert numbers(listener.hear()) == rolls[::-1]
    assert listener.hear() == ""


def test_a_plain_roll_redraws_no_panel_and_a_chip_only_its_own_sheet(qwixalted):
    ana, ben = Listener(qwixalted.ana), Listener(qwixalted.ben)
    qwixalted.ana.roll()
    assert 'class="rolls"' not in ana.hear()
    ben.hear()
    qwixalted.ana.chip("stunt")
    assert "Roll Melee, 7 dice" in ana.hear()
    assert ben.hear() == ""


def test_a_listener_ahead_of_the_table_gets_fresh_state(cast):
    listener = Listener(cast.ana, after=10_000)
    heard = listener.hear()
    assert heard.startswith("event: reset")
    assert 'id="log" hx-swap="innerHTML"' in heard


def test_one_failed_panel_holds_up_nothing_else(qwixalted, monkeypatch):
    listener = Listener(qwixalted.ana)
    qwixalted.gm.complicate("Rain")
    monkeypatch.setattr("sheets.screens.sheet.scope_of", lambda complication: 1 / 0)
    heard = listener.hear(Change.NOTHING)
    assert "Roll Melee, 5 dice" in heard
    assert 'class="strip"' not in heard


def test_no_text_can_start_a_field_of_the_stream():
    assert frames.frame("a\r\rid: 9\n\nevent: gone") == (
        b"data: a\ndata: \ndata: id: 9\ndata: \ndata: event: gone\n\n"
    )


def test_names_stay_text_in_pages_and_the_stream(cast):
    name = '<b>Zoë</b> "🎲"'
    listener = Listener(cast.gm, "gm")
    cast.ana.edit("basics", cast.ana.character, "name", name)
    cast.gm.complicate(name)
    cast.ana.roll()
    pages = [
        cast.gm.get("table"),
        *(cast.ana.get(r, cast.ana.character_id) for r in ("sheet", "edit")),
    ]
    for html in (listener.hear(), *(page.text for page in pages)):
        assert "&lt;b&gt;Zoë&lt;/b&gt; &quot;🎲&quot;" in html
        assert "<b>Zoë" not in html
