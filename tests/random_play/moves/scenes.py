"""Prepared scenes and handouts."""

from tests.random_play import stored
from tests.random_play.model import Complication, Model
from tests.random_play.moves.registry import move
from tests.random_play.moves.stage import send_off
from tests.random_play.moves.story import put_in_play
from tests.random_play.play import Secret, need


@move(fight=0.7, story=2)
def prepare_scene(play):
    need(len(play.casts) < 3)
    notes = f"Plot {len(play.casts)} thickens."
    scene = play.gm.prepare(f"Act {len(play.casts)}", notes).pk
    cast = [who for who in play.model.present if play.model.sheets[who].is_npc and play.chance(0.6)]
    play.tap(play.gm, "prepare-complication", scene, name="Rain")
    play.tap(play.gm, "cast", scene, cast=cast)
    play.casts[scene] = cast
    play.secrets["scene", scene] = Secret(notes, {play.gm})


@move(fight=1, story=4)
def begin_scene(play):
    scene, entry = play.pick(play.casts), play.table.last_event + 1
    headings = [n for n, change, _ in play.history.changes if change is Model.end_scene]
    is_being_played = bool(headings) and play.begun.get(headings[-1]) == scene
    play.tap(play.gm, "begin-scene", scene, refused=is_being_played)
    if is_being_played:
        return
    play.begun[entry] = scene
    play.record(entry, Model.end_scene)
    for who in set(play.casts[scene]) & set(play.model.present):
        play.record(entry, Model.set, who, "off_stage", False)
    others = {who for cast in play.casts.values() for who in cast} - set(play.casts[scene])
    send_off(play, entry, (others & set(play.model.on_stage)) - play.model.fighters)
    (number,) = stored.complications(play.table)
    put_in_play(play, entry, Complication("Rain", (), once=False), number)


@move(fight=0.3, story=1.5)
def write_handout(play):
    words = f"Letter {play.table.last_event} ends."
    handout = play.gm.write_handout("A letter", words, play.pick(("", *play.casts))).pk
    play.table.refresh_from_db()
    play.secrets["handout", handout] = Secret(words, {play.gm})


def some_handout(play):
    return play.pick(play.table.handouts.values_list("pk", flat=True))


@move(fight=0.5, story=3)
def show_handout(play):
    handout = some_handout(play)
    entry = play.tap(play.gm, "show-handout", handout)
    play.showings[entry] = handout
    play.record(entry, Model.pass_by)


@move(fight=0.1, story=0.7)
def put_away_or_delete_handout(play):
    play.tap(play.gm, play.pick(("put-handout-away", "delete-handout")), some_handout(play))
