"""Rolls, what goes into them, and requests for them."""

from tests.random_play import stored
from tests.random_play.model import Model, Prompt
from tests.random_play.moves.registry import move
from tests.random_play.play import Secret, need

VISIBILITIES = ("everyone", "private", "blind")


def spend(play, entry, *rollers):
    """They roll at once."""
    for who, once in [(who, play.model.bearing_once_on(who)) for who in rollers]:
        play.record(entry, Model.spend, who, list(play.model.sheets[who].chips), once)
        for number in once:
            if not play.model.is_awaited(number):
                play.record(None, Model.use_up, number)


def load(play, succeeds):
    """Open dice show only 1, 5 and 6. The other faces mark secret rolls."""
    if play.is_qwixalted:
        play.faces = (play.pick((5, 6, 6)), play.pick((1, 1, 1, 5))) if succeeds else (1, 1)
    else:
        # A product of 5 succeeds only against some targets, so an amendment can turn it.
        play.faces = play.pick(((6, 1), (5, 1))) if succeeds else play.pick(((5, 5), (5, 1)))


def roll_as(play, who, seen_by, *address, **data):
    """Make a roll. A secret one has a face that only its own audience's rolls have."""
    roller, knowers = play.player_of(who), play.everyone
    load(play, play.chance(0.5))
    if seen_by != "everyone" or play.model.sheets[who].hidden:
        confidant = roller if seen_by == "private" else play.gm
        knowers = {play.gm, confidant}
        play.faces = ({play.gm: 2, play.ana: 3, play.ben: 4}[confidant], 1)
    play.tap(roller, *address, **data)
    entry = play.events(kind="roll").last().number  # What it brings about comes after it.
    if knowers != play.everyone:
        play.secrets[entry] = Secret(f"Die showing {play.faces[0]}", knowers)
    spend(play, entry, who)
    return entry


def can_roll(play, who):
    return play.is_qwixalted or not play.model.sheets[who].fallen


@move(fight=2, story=12)
def roll(play):
    who, visibility = play.someone(), play.pick(VISIBILITIES)
    need(can_roll(play, who))
    skill = "Dodge" if play.is_qwixalted else "Grace"
    roll_as(play, who, visibility, "roll", who, skill=skill, visibility=visibility)


@move(fight=3, story=6)
def tap_chip(play):
    who = play.someone()
    chip = play.pick(("stunt", "difficulty") if play.is_qwixalted else ("up", "down"))
    play.tap(play.player_of(who), "chips", who, chip=chip)
    # Where a tap leads is the chip's own business. What a correction does to it is the model's.
    play.record(None, Model.arm, who, chip, play.character(who).armed.get(chip, {}).get("amount"))


@move(fight=0.3, story=1)
def reset_chips(play):
    who = play.someone()
    play.tap(play.player_of(who), "chips", who)
    play.record(None, Model.set, who, "chips", {})


def requests(play):
    return sorted(prompt for prompt in play.model.prompts if prompt.kind == "request")


def is_answerable(play, origin):
    return any(p.origin == origin and can_roll(play, p.who) for p in play.model.prompts)


@move(fight=1, story=6)
def ask(play):
    chosen = play.some() if play.chance(0.5) else []
    party = play.model.party
    need(party)  # Only a skill on the party's sheets can be asked for.
    finished = [p for p in requests(play) if not is_answerable(play, p.origin)]
    visibility = play.pick(VISIBILITIES)
    origin = play.tap(play.gm, "ask", skill="Dodge", characters=chosen, visibility=visibility)
    play.asked[origin] = visibility
    for prompt in finished:
        play.record(None, Model.excuse, prompt)
    for who in chosen or party:
        play.record(None, Model.ask, Prompt("request", origin, who))


@move(fight=2, story=12)
def answer(play):
    prompt = play.pick(p for p in requests(play) if can_roll(play, p.who))
    address = "answer", stored.prompts(play.table)[prompt]
    answered(play, roll_as(play, prompt.who, play.asked[prompt.origin], *address), prompt)


def answered(play, entry, prompt):
    play.history.answered[entry] = prompt.origin
    play.record(entry, Model.close, prompt)


@move(fight=1, story=3)
def withdraw_prompt(play):
    origin = play.pick(sorted({prompt.origin for prompt in play.model.prompts}))
    entry = play.tap(play.gm, "put-away", origin)
    if origin in play.hits or is_answerable(play, origin):
        play.record(entry, Model.withdraw, origin)
    else:
        for prompt in requests(play):
            if prompt.origin == origin:
                play.record(None, Model.excuse, prompt)
