"""The table screen, the recap, its downloads and the dice statistics."""

import csv
from datetime import UTC, datetime
from io import StringIO

import pytest

from sheets.models import Event
from sheets.tokens import SCREEN
from tests.cast import text
from tests.listening import Listener


def rows(person, **query):
    return list(csv.DictReader(StringIO(person.download("csv", **query).removeprefix("\ufeff"))))


def everything_shared_with(person):
    pages = [person.get(route).text for route in ("recap", "full-log", "statistics")]
    return pages + [person.download(route) for route in ("markdown", "csv")]


@pytest.fixture
def intrigue(qwixalted, dice):
    """A table with one public roll and a secret of every kind."""
    gm, ana = qwixalted.gm, qwixalted.ana
    (qwixalted.lurker,) = gm.add_npcs("Lurker")
    gm.do("hide-npc", qwixalted.lurker.pk)
    gm.do("start-fight", characters=[qwixalted.lurker.pk, qwixalted.ben.character_id])
    gm.complicate("Lurker’s limp", characters=[qwixalted.lurker.pk])
    gm.complicate("Fog", characters=[qwixalted.lurker.pk], spare="on")
    gm.do("note", text="The butler did it", private=1)
    ana.roll("Archery")
    ana.roll("Thrown", visibility="private")
    dice(6, 6, 6, 6, 6)
    ana.roll("Melee", visibility="blind")
    return qwixalted


@pytest.mark.parametrize(
    ("role", "secrets"),
    [
        ("ana", ["Lurker", "butler", "6 6 6", "10 successes", "Face 6: 5"]),
        ("ben", ["Lurker", "butler", "6 6 6", "10 successes", "Face 6: 5", "Thrown", "Melee"]),
    ],
)
def test_no_secret_is_in_a_recap_download_or_statistic_of_one_who_may_not_see_it(
    intrigue, role, secrets
):
    theirs, gms = ("".join(everything_shared_with(getattr(intrigue, r))) for r in (role, "gm"))
    assert [secret for secret in secrets if secret in theirs] == []
    assert [secret for secret in secrets if secret not in gms] == []
    assert getattr(intrigue, role).get("full-log", character=intrigue.lurker.pk).status_code == 404


def test_the_gm_can_leave_the_secrets_out(intrigue):
    assert intrigue.gm.download("markdown", public="on") == intrigue.ben.download("markdown")


def test_the_table_screen_is_public_even_in_the_gms_browser(intrigue):
    gm = intrigue.gm
    page = gm.get("watch", SCREEN.token(intrigue.table)).text
    for sent in (page, *(Listener(gm, "display", after=n).hear() for n in (0, 10**6))):
        assert [word for word in ("Archery", "Fog", "Round 1") if word not in sent] == []
        assert [word for word in ("Lurker", "butler", "Thrown", "Melee") if word in sent] == []


def test_the_table_screen_does_not_show_who_spent_something_on_a_secret_roll(qwixalted):
    gm, ana = qwixalted.gm, qwixalted.ana
    gm.complicate("Flash", next_roll_only="on")
    gm.complicate("Trip", next_roll_only="on", characters=[ana.character_id])

    def board():
        page = gm.get("watch", SCREEN.token(qwixalted.table)).text
        return page[page.index("<h2>In play") : page.index('id="clocks"')]

    before = board()
    ana.roll(visibility="blind")
    assert board() == before
    assert "Flash" in before


def test_a_hidden_npc_keeps_no_one_roll_complication_on_the_table_screen(cast):
    cast.gm.add_npcs("Lurker")
    cast.gm.complicate("Flash", next_roll_only="on")
    for person in (cast.ana, cast.ben):
        assert "<h2>In play" in cast.gm.get("watch", SCREEN.token(cast.table)).text
        person.roll()
    assert "<h2>In play" not in cast.gm.get("watch", SCREEN.token(cast.table)).text


def test_resetting_the_table_screen_ends_its_streams_and_its_old_link(cast):
    old, screen = SCREEN.token(cast.table), Listener(cast.stranger, "display")
    assert cast.stranger.get("join", old).status_code == 404
    cast.gm.do("reset-screen")
    assert "reset this link" in screen.hear()
    assert cast.stranger.get("watch", old).status_code == 404


def test_a_long_recap_says_that_it_goes_on_and_in_which_scene(qwixalted, monkeypatch):
    monkeypatch.setattr("sheets.views.recap.PAGE", 5)
    gm = qwixalted.gm
    gm.do("end-scene", title="The bridge")
    qwixalted.ana.roll()
    first = gm.get("full-log")
    assert "The story goes on" in first.text
    assert "The bridge, continued" in gm.get("full-log", after=first.context["later"]).text


def test_the_recap_goes_by_scene_and_can_follow_one_character(qwixalted):
    ana, ben = qwixalted.ana, qwixalted.ben
    ana.roll("Lore")
    qwixalted.gm.do("end-scene", title="The bridge")
    ben.roll("Sail")
    ana.roll("War")
    found = [(row["Scene"], row["Skill"]) for row in rows(ben, character=ana.character_id)]
    assert [pair for pair in found if pair[1]] == [("Scene 1", "Lore"), ("The bridge", "War")]
    assert "Sail" not in ben.get("full-log", character=ana.character_id).text


def test_a_long_log_downloads_whole_a_batch_at_a_time(qwixalted, monkeypatch):
    monkeypatch.setattr("sheets.screens.story.BATCH", 2)
    for n in range(7):
        qwixalted.ana.do("note", text=f"Line {n}")
    assert [row["Text"] for row in rows(qwixalted.ben)][-7:] == [f"Line {n}" for n in range(7)]
    assert len(list(qwixalted.ben.get("csv").streaming_content)) == 7


@pytest.mark.parametrize("typed", ["=1+1", "+1", "-2", "@SUM(A1)", "x;=1+1"])
def test_a_name_stays_text_in_a_spreadsheet(qwixalted, typed):
    ana = qwixalted.ana
    ana.edit("basics", ana.character, "name", typed)
    ana.edit("traits", ana.character.traits.get(name="Dawn"), "name", typed)
    qwixalted.gm.do("end-scene", title=typed)
    ana.roll("Melee")
    pieces = [piece for row in rows(ana) for cell in row.values() for piece in cell.split(";")]
    assert [piece for piece in pieces if piece.startswith(("=", "+", "-", "@"))] == []
    assert rows(ana)[-1]["Character"].replace("'", "") == typed


def test_the_spreadsheet_opens_as_unicode_in_the_readers_time_zone(qwixalted):
    qwixalted.ana.do("note", text='Zoë said, "go" 🎲')
    Event.objects.update(created=datetime(2030, 1, 1, 23, 30, tzinfo=UTC))
    assert qwixalted.ana.download("csv").startswith("\ufeffNumber,Time (UTC),")
    last = rows(qwixalted.ana, zone="Asia/Tokyo")[-1]
    assert (last["Time (Asia/Tokyo)"], last["Text"]) == ("2030-01-02 08:30:00", 'Zoë said, "go" 🎲')


def test_a_name_stays_text_in_markdown(qwixalted):
    qwixalted.gm.do("end-scene", title="<b>[x](y)</b> *z* #")
    assert "\n## &lt;b&gt;\\[x\\](y)&lt;/b&gt; \\*z\\* \\#\n" in qwixalted.ana.download("markdown")


def test_statistics_leave_out_voided_and_hand_entered_rolls(xceptional, dice):
    gm, ana = xceptional.gm, xceptional.ana
    gm.do("real-dice", allowed="on")
    dice(6, 2, 5, 5, 3, 3, 4, 4)
    ana.roll("Strike"), ana.roll("Strike"), ana.roll("Strike", faces="11")
    gm.do("undo", ana.roll("Strike").number)
    gm.start_fight()
    page = gm.get("statistics")
    assert "Face 1: 0. Face 2: 1. Face 3: 0. Face 4: 2. Face 5: 2. Face 6: 1." in page.text
    assert "1 of 2 rolls succeeded, where the odds said 1.7 Too few rolls to tell." in text(page)


def test_statistics_say_in_words_whether_it_is_ordinary_luck(qwixalted, dice):
    for _ in range(10):
        dice(1, 2, 3, 4, 5, 6)
        qwixalted.ana.do("roll", qwixalted.ana.character_id, skill="Melee")
        qwixalted.ben.do("roll", qwixalted.ben.character_id, skill="Stealth")
    _, anas, bens = qwixalted.gm.get("statistics").text.split("<h2>")[1:]
    assert anas.count("Ordinary luck") == 2
    assert "Unusually unlucky" in bens
    assert "Unusual: fair dice are this uneven less than once in 1,000 games" in bens
