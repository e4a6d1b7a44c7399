"""Prepared scenes and handouts: what Begin brings, what undoing it leaves, and what is secret."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets import limits
from sheets.models import Complication, Picture, PreparedComplication, Webhook
from sheets.screens.discord import next_message
from sheets.tokens import SCREEN
from tests.cast import Cast, text
from tests.listening import Listener
from tests.photos import Upload, drawing

PREPARED = ["The causeway", "Sea mist", "Loose stones", "Eelwife", "Tide turns", "Ferry toll"]
NEVER = ["lies about", "Traitor wakes", "Loose stones"]


def write_causeway(gm):
    scene = gm.prepare("The causeway", notes="She **lies about** the toll.")
    gm.do("prepare-complication", scene.pk, name="Sea mist")
    gm.do("prepare-complication", scene.pk, name="Loose stones")
    gm.do("in-force", scene.pk, PreparedComplication.objects.latest("pk").pk)
    gm.do("prepare-npcs", scene.pk, name="Eelwife", count=2)
    gm.do("prepare-clock", scene.pk, name="Tide turns", size=4)
    gm.do("prepare-clock", scene.pk, name="Traitor wakes", size=6, secret="on")
    return scene, gm.write_handout("Ferry toll", "Two obols each", scene.pk)


def in_play(table):
    return (
        [c.name for c in Complication.objects.filter(table=table, cleared=False)],
        [npc.name for npc in table.characters.filter(is_npc=True, off_stage=False).order_by("pk")],
        [clock.name for clock in table.clocks.filter(removed=False)],
    )


def undo_last(cast, kind):
    cast.gm.do("undo", cast.events(kind=kind, undone=False).last().number)


class Outside:
    """Every byte that a player, the table screen or Discord can be sent."""

    def __init__(self, cast):
        self.cast = cast
        self.streams = [Listener(cast.ana, screen) for screen in ("sheet", "display", "notes")]

    def read(self):
        ana, table = self.cast.ana, self.cast.table
        table.refresh_from_db()
        pages = [ana.get(route) for route in ("notes", "recap", "pick", "statistics", "prepare")]
        pages += [ana.get("sheet", ana.character_id), ana.get("watch", SCREEN.token(table))]
        pages += [ana.get("handout", handout.pk) for handout in table.handouts.all()]
        sent = [page.text for page in pages] + [stream.hear() for stream in self.streams]
        sent += [Listener(ana, after=0).hear(), ana.download("markdown"), ana.download("csv")]
        return " ".join([*sent, next_message(Webhook(table=table, sent=0))[0]])


def test_nothing_prepared_leaves_the_gm_before_its_time_and_the_notes_never_do(cast):
    outside = Outside(cast)
    scene, handout = write_causeway(cast.gm)
    sent = outside.read()
    assert [word for word in [*PREPARED, *NEVER, "Two obols"] if word in sent] == []

    cast.gm.do("begin-scene", scene.pk)
    cast.gm.do("write-scene", scene.pk, "notes", notes="She lies about everything.")
    sent = outside.read()
    assert [word for word in PREPARED if word in sent] == ["The causeway", "Sea mist", "Tide turns"]

    cast.gm.do("show-handout", handout.pk)
    sent = outside.read()
    assert [word for word in [*NEVER, "Two obols"] if word in sent] == ["Two obols"]


def test_begin_ends_the_scene_and_brings_on_what_was_prepared(cast):
    cast.gm.complicate("Rain")
    scene, _ = write_causeway(cast.gm)
    assert in_play(cast.table) == (["Rain"], [], [])

    cast.gm.do("begin-scene", scene.pk)

    clocks = ["Tide turns", "Traitor wakes"]
    assert in_play(cast.table) == (["Sea mist"], ["Eelwife 1", "Eelwife 2"], clocks)
    screen = cast.gm.get("table")
    assert "<strong>lies about</strong>" in screen.text
    assert "Loose stones" in screen.context["panels"]["suggestions"]
    assert "Show Ferry toll" in text(screen)
    assert "being played already" in cast.gm.post("begin-scene", scene.pk).text


def test_undoing_begin_leaves_the_table_in_the_scene_before(cast):
    gm, (causeway, _) = cast.gm, write_causeway(cast.gm)
    tower = gm.prepare("The tower", notes="Forty steps")
    gm.do("prepare-complication", tower.pk, name="Vertigo")
    gm.do("prepare-npcs", tower.pk, name="Bellringer")
    gm.do("prepare-clock", tower.pk, name="Dawn", size=3)
    gm.do("begin-scene", causeway.pk)
    gm.do("hide-npc", gm.npcs()[0].pk, show=1)
    before = in_play(cast.table), [npc.hidden for npc in gm.npcs()]

    gm.do("begin-scene", tower.pk)
    assert in_play(cast.table) == (["Vertigo"], ["Bellringer"], ["Dawn"])
    refusal = gm.post("undo", cast.events(kind="scene").first().number)
    assert "scene to The tower first" in refusal.text
    undo_last(cast, "scene")

    assert (in_play(cast.table), [npc.hidden for npc in gm.npcs()]) == before
    screen = text(gm.get("table"))
    assert ("lies about" in screen, "Forty steps" in screen) == (True, False)
    assert "Begin The tower" in screen


@pytest.mark.parametrize("opening", ["initiative", "attack"])
def test_undoing_begin_leaves_on_stage_those_who_have_fought_since(cast, opening):
    gm, (scene, _) = cast.gm, write_causeway(cast.gm)
    gm.do("begin-scene", scene.pk)
    foe = gm.npcs()[0].pk
    if opening == "initiative":
        gm.do("start-fight", characters=[foe, cast.ana.character_id])
    else:
        attack = "unarmed" if cast.table.game == "qwixalted" else "Strike"
        gm.do("attack", foe, attack=attack, target=cast.ana.character_id)
    undo_last(cast, "scene")
    flags = [(npc.off_stage, npc.hidden) for npc in gm.npcs()]
    assert flags == [(False, False), (True, True)]


def test_undoing_begin_cannot_bring_back_more_clocks_than_the_limit(cast, monkeypatch):
    monkeypatch.setattr(limits, "CLOCKS", 2)
    for scene in (write_causeway(cast.gm)[0], cast.gm.prepare("The tower")):
        cast.gm.do("begin-scene", scene.pk)
    cast.gm.do("start-clock", name="Dawn", size=3)
    assert "2 clocks" in cast.gm.post("undo", cast.events(kind="scene").last().number).text
    assert in_play(cast.table)[2] == ["Dawn"]


def test_a_scene_that_is_begun_again_starts_no_second_clock_and_can_be_undone(cast):
    scene, _ = write_causeway(cast.gm)
    cast.gm.do("begin-scene", scene.pk)
    first = in_play(cast.table)
    cast.gm.do("end-scene")

    cast.gm.do("begin-scene", scene.pk)
    assert in_play(cast.table) == first
    undo_last(cast, "scene")
    undo_last(cast, "scene")

    assert in_play(cast.table) == first
    assert "lies about" in text(cast.gm.get("table"))


def test_begin_leaves_on_stage_those_who_are_fighting_or_were_improvised(qwixalted):
    gm, (causeway, _) = qwixalted.gm, write_causeway(qwixalted.gm)
    gm.do("begin-scene", causeway.pk)
    gm.add_npcs("Passer-by")
    gm.do("start-fight", characters=[qwixalted.ana.character_id, gm.npcs()[0].pk])

    gm.do("begin-scene", gm.prepare("The tower").pk)

    assert in_play(qwixalted.table)[1] == ["Eelwife 1", "Passer-by"]


def test_scenes_are_ordered_and_the_first_that_waits_is_offered(qwixalted):
    gm = qwixalted.gm
    one, _, three = (gm.prepare(title) for title in ("One", "Two", "Three"))

    gm.do("move-scene", three.pk)
    gm.do("move-scene", one.pk, later=1)
    gm.do("move-scene", three.pk)

    assert [scene.title for scene in qwixalted.table.scenes.all()] == ["Three", "One", "Two"]
    assert "Begin Three" in text(gm.get("table"))


def test_a_deleted_scene_leaves_the_handouts_that_were_shown(qwixalted):
    gm, (scene, shown) = qwixalted.gm, write_causeway(qwixalted.gm)
    gm.write_handout("Unshown", "Words", scene.pk)
    gm.do("show-handout", shown.pk)

    gm.do("delete-scene", scene.pk)

    assert list(qwixalted.table.handouts.all()) == [shown]
    assert "has been deleted" in text(gm.get("scene", scene.pk))


def test_a_handout_and_its_picture_are_for_players_while_any_showing_stands(qwixalted):
    gm, ana, handout = qwixalted.gm, qwixalted.ana, qwixalted.gm.write_handout("A map", "")
    assert "It is empty" in gm.post("show-handout", handout.pk).text
    gm.do("handout-picture", handout.pk, picture=Upload(drawing(size=(3200, 1600))))
    key = Picture.objects.get().key

    def has_it():
        found = ana.get("picture", key).status_code == 200
        assert (key in ana.get("handout", handout.pk).text) == found
        assert ("A map" in ana.get("notes").text) == found
        return found

    assert (has_it(), gm.get("picture", key).status_code) == (False, 200)
    gm.do("show-handout", handout.pk)
    gm.do("show-handout", handout.pk)
    undo_last(qwixalted, "handout_shown")
    assert has_it()
    undo_last(qwixalted, "handout_shown")
    assert not has_it()


@pytest.mark.parametrize("ending", ["put-handout-away", "end-scene"])
def test_a_handout_stays_on_the_table_screen_until_it_is_put_away_or_its_scene_ends(cast, ending):
    handout, screen = cast.gm.write_handout("A map", "North"), Listener(cast.ana, "display")
    cast.gm.do("show-handout", handout.pk)
    assert "North" in screen.hear()

    cast.gm.do(ending, *[handout.pk] * (ending != "end-scene"))
    cast.gm.do("show-handout", handout.pk)
    undo_last(cast, "handout_shown")

    assert "North" not in cast.ana.get("watch", SCREEN.token(cast.table)).text
    assert 'id="exhibit"' in screen.hear()
    assert "North" in cast.ana.get("handout", handout.pk).text


def test_two_players_who_write_on_the_partys_page_both_keep_their_line(qwixalted):
    qwixalted.ana.do("write-party-notes", text="Owed:\n- rope", was="")
    page = Listener(qwixalted.gm, "notes")

    qwixalted.ana.do("write-party-notes", text="Owed:\n- rope\n- oil", was="Owed:\n- rope")
    qwixalted.ben.do("write-party-notes", text="# Day 1\nOwed:\n- rope", was="Owed:\n- rope")

    heard = page.hear()
    assert ("<h3>Day 1</h3>" in heard, "<li>oil</li>" in heard) == (True, True)


@pytest.mark.parametrize(
    ("limit", "route", "data"),
    [
        ("SCENES", "add-scene", {"title": "More"}),
        ("HANDOUTS", "add-handout", {"title": "More"}),
        ("IN_A_SCENE", "prepare-clock", {"name": "More", "size": 2}),
        ("IN_A_SCENE", "prepare-npcs", {"name": "More"}),
        ("TABLE_PICTURE_BYTES", "handout-picture", {"picture": Upload(drawing())}),
    ],
)
def test_a_limit_is_named_and_nothing_is_added_past_it(qwixalted, monkeypatch, limit, route, data):
    scene, handout = write_causeway(qwixalted.gm)
    args = {"prepare": [scene.pk], "handout": [handout.pk], "add": []}[route.split("-")[0]]
    monkeypatch.setattr(limits, limit, 1)
    events = qwixalted.events().count()

    refusal = qwixalted.gm.post(route, *args, **data)

    assert (refusal.status_code, "at most" in refusal.text) == (422, True)
    assert qwixalted.events().count() == events


def test_a_gm_cannot_reach_another_tables_scenes_or_cast_its_npcs(qwixalted):
    other = Cast("qwixalted").gm
    theirs, handout = write_causeway(other)
    gm, own = qwixalted.gm, qwixalted.gm.prepare("Mine")

    gm.do("cast", own.pk, cast=other.npcs()[0].pk)

    assert not own.cast.exists()
    assert gm.post("begin-scene", theirs.pk).status_code == 409
    assert gm.post("write-scene", theirs.pk, "notes", notes="").status_code == 409
    assert "lies about" not in gm.get("scene", theirs.pk).text
    assert "obols" not in gm.get("handout", handout.pk).text


def test_the_gms_screen_makes_no_more_queries_in_a_long_campaign(qwixalted):
    def queries():
        qwixalted.gm.do("begin-scene", write_causeway(qwixalted.gm)[0].pk)
        with CaptureQueriesContext(connection) as made:
            qwixalted.gm.get("table")
        return len(made)

    assert len({queries() for _ in range(4)}) == 1
