"""Lines in the log: who sees them, and withdrawing one."""

import re

import pytest

from sheets.models import Event
from tests.listening import Listener


def chosen_audience(html):
    return re.search(r'id="note-audience".*?selected>([^<]*)', html)[1]


def test_a_gms_lines_are_private_until_they_choose_otherwise_and_the_choice_is_kept(cast):
    gm, other_tab = cast.gm, Listener(cast.gm, "gm")
    assert chosen_audience(gm.get("table").text) == "Only GMs"
    gm.do("note-audience", private="")
    assert chosen_audience(other_tab.hear()) == chosen_audience(gm.get("table").text) == "Everyone"
    assert "Only GMs" not in cast.ana.get("sheet", cast.ana.character_id).text


@pytest.mark.parametrize("who", ["ana", "gm"])
def test_a_withdrawn_line_leaves_every_page_and_download(cast, who):
    cast.ana.do("note", text="The butler did it")
    number, listener = cast.events().last().number, Listener(cast.ben)
    assert ("Withdraw" in cast.ana.log(), "Withdraw" in cast.ben.log()) == (True, False)
    getattr(cast, who).do("withdraw", number)
    assert f'<hx-partial id="event-{number}"' in listener.hear()
    assert "Ana withdrew a line" in cast.ben.log()
    gm = cast.gm
    everything = [gm.log(), gm.get("recap").text, gm.get("full-log").text]
    everything += [gm.download("csv"), gm.download("markdown")]
    assert "butler" not in "".join(everything)


def test_a_revealed_line_is_withdrawn_from_the_reveal_too(cast):
    cast.gm.do("note", text="The butler did it", private=1)
    number = cast.events().last().number
    assert cast.ana.post("withdraw", number).status_code == 404
    cast.gm.do("reveal", number)
    cast.gm.do("withdraw", number)
    assert "butler" not in str(list(Event.objects.values()))
    assert cast.gm.post("withdraw", number).status_code == 409
