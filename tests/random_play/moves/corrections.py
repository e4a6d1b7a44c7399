"""Voiding, undoing, revealing and withdrawing."""

from tests.entries import roll_in
from tests.random_play.model import Model, Overspent
from tests.random_play.moves.registry import move


def take_back(play, entry):
    if entry in play.begun and entry < max(play.begun.keys() & set(play.history.entries)):
        play.tap(play.gm, "undo", entry, refused=True)
        return
    if entry in play.initiatives and not play.initiatives[entry] & play.model.fighters:
        play.tap(play.gm, "undo", entry, refused=True)
        return
    if entry in play.initiatives and play.initiatives[entry] >= play.model.fighters:
        play.history.forget_the_fight()
    followers = play.history.followers(entry)
    if followers:
        play.tap(play.gm, "undo", entry, refused=True)
    try:
        play.history.take_back(entry)
    except Overspent:
        play.tap(play.gm, "undo", entry, also=followers, refused=True)
    else:
        play.tap(play.gm, "undo", entry, also=followers)


@move(fight=6, story=10)
def correct_any_entry(play):
    take_back(play, play.pick(play.history.entries))


@move(fight=3, story=8)
def correct_a_recent_entry(play):
    take_back(play, play.pick(play.history.entries[-3:]))


def entries_that(play, *changes):
    return [entry for entry, change, _ in play.history.changes if entry and change in changes]


@move(fight=8, story=2)
def correct_a_tracker(play):
    take_back(play, play.pick(entries_that(play, Model.step, Model.mark)))


@move(fight=12, story=2)
def undo_what_led_to_a_fall(play):
    who = play.someone(lambda sheet: sheet.fallen)
    steps = (n for n, change, on in play.history.changes if change is Model.step and on[0] == who)
    take_back(play, play.pick(steps))


@move(fight=1, story=6)
def void_a_roll(play):
    take_back(play, play.pick(entries_that(play, Model.spend)))


@move(fight=2, story=0.5)
def undo_an_entrance_or_an_exit(play):
    entries = play.events(kind__in=("initiative", "fallen_cleared")).values_list(
        "number", flat=True
    )
    take_back(play, play.pick(entry for entry in entries if entry in play.history.entries))


@move(fight=0.2, story=0.5)
def correct_twice(play):
    play.tap(play.gm, "undo", play.pick(sorted(play.history.taken_back)), refused=True)


@move(fight=1, story=2)
def reveal(play):
    entries = play.events(revealed=False).exclude(visibility="everyone")
    event = play.pick(e for e in entries if e.kind == "roll" or e.number in play.notes)
    play.tap(play.gm, "reveal", event.number)
    if event.number in play.secrets:
        play.secrets[event.number].knowers = play.everyone
    if event.kind == "roll":
        for who in (event.character_id, roll_in(event).target_id):
            if who and play.model.sheets[who].is_npc:
                play.bring_into_view(who)


@move(fight=0.5, story=2)
def withdraw_note(play):
    entry = play.pick(play.notes)
    play.tap(play.pick((play.gm, play.notes.pop(entry))), "withdraw", entry)
    play.secrets[entry].knowers = set()
