"""Complications, Help, scenes, awards and lines in the log."""

from tests.random_play import stored
from tests.random_play.model import Complication, Model
from tests.random_play.moves.registry import move
from tests.random_play.play import Secret, need


def put_in_play(play, entry, new, number=None):
    """`number` is that of its own entry, if `entry` only caused it."""
    was_absent = not any(map(new.is_like, play.model.complications.values()))
    play.record(entry, Model.complicate, number or entry, new, was_absent)


@move(fight=4, story=9)
def complicate(play):
    name, once = play.pick(("Rain", "Rain", "Fog")), play.chance(0.5)
    only = play.some() if play.chance(0.3) else []
    rounds = play.pick(("", "", 1, 2))
    terms = {"characters": only, "next_roll_only": once, "rounds": rounds}
    entry = play.tap(play.gm, "add-complication", name=name, **terms)
    last_round = max(play.model.round, 1) + rounds - 1 if rounds else None
    put_in_play(
        play, entry, Complication(name, tuple(only), once, set(), last_round, rounds or None)
    )


@move(fight=1, story=5)
def clear(play):
    number = play.pick(play.model.complications)
    entry = play.tap(play.gm, "clear-complication", stored.complications(play.table)[number].pk)
    play.record(entry, Model.clear, number)


@move(fight=1, story=4)
def lend_help(play):
    need(play.is_qwixalted)
    helper, friend = (play.someone(lambda sheet: not sheet.hidden) for _ in range(2))
    need(helper != friend)
    die = Complication(f"Help from {play.character(helper)}", (friend,), once=True)
    unused = any(die.is_like(c) and c.awaits(friend) for c in play.model.complications.values())
    one, other = play.model.sheets[helper], play.model.sheets[friend]
    refused = unused or one.is_npc != other.is_npc or one.fallen or other.fallen
    entry = play.tap(play.player_of(helper), "help", helper, friend=friend, refused=refused)
    if not refused:
        put_in_play(play, entry, die)


@move(fight=0.5, story=4)
def end_scene(play):
    play.record(play.tap(play.gm, "end-scene"), Model.end_scene)


@move(fight=0.5, story=3)
def award(play):
    points = play.pick((1, 2, 3))
    entry = play.tap(play.gm, "award", points=points)
    for who in play.model.party:
        play.record(entry, Model.step, who, "experience", points)


@move(fight=0.5, story=4)
def write_note(play):
    author, words = play.pick((play.gm, play.gm, play.ana)), f"Line {len(play.taps)} ends."
    private = author is play.gm and play.chance(0.7)
    entry = play.tap(author, "note", text=words, private=private)
    play.notes[entry] = author
    play.secrets[entry] = Secret(words, {play.gm} if private else play.everyone)


@move(fight=0.1, story=0.5)
def choose_audience(play):
    play.tap(play.gm, "note-audience", private=play.pick(("", "on")))


@move(fight=0.1, story=0.5)
def start_session(play):
    """It changes nothing in play, and whatever came before can still be corrected."""
    play.table.refresh_from_db()
    need(play.table.played_at)
    play.tap(play.gm, "start-session", number=play.table.session + 1)
