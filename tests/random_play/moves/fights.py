"""Initiative, turns, attacks, defences and harm."""

from typing import NamedTuple

from sheets.models import kept
from tests.entries import roll_in
from tests.random_play import stored
from tests.random_play.model import SCORES, Model, Prompt
from tests.random_play.moves.registry import move
from tests.random_play.moves.rolls import answered, load, spend
from tests.random_play.play import need


class Hit(NamedTuple):
    attacker: int
    victim: int


def roll_initiative(play, fighters, person, *address, **data):
    """Each of them holds a place for as long as the roll that gave it stands."""
    before = play.table.last_event
    load(play, play.chance(0.5))
    play.tap(person, *address, **data)
    rolls = dict(play.table.combatants.values_list("character_id", "roll__number"))
    for who in fighters:
        play.record(None, Model.leave, who)
        play.record(rolls[who], Model.join, who)
    if play.is_qwixalted:
        for roll in play.events(kind="roll", number__gt=before):
            spend(play, roll.number, roll.character_id)


@move(fight=8, story=0.5)
def start_fight(play):
    need(not play.model.fighters)
    fighters = play.some()
    roll_initiative(play, fighters, play.gm, "start-fight", characters=fighters)


@move(fight=0.5, story=0.2)
def reroll(play):
    need(play.model.fighters)
    roll_initiative(play, sorted(play.model.fighters), play.gm, "reroll")


@move(fight=2, story=0.5)
def join_or_leave(play):
    need(play.model.fighters)
    who = play.someone()
    if who in play.model.fighters:
        play.tap(play.player_of(who), "leave-fight", who)
        play.record(None, Model.leave, who)
    else:
        roll_initiative(play, [who], play.player_of(who), "join-fight", who)


@move(fight=2, story=0.5)
def next_turn(play):
    current = play.pick(play.table.combatants.filter(has_turn=True))
    play.tap(play.player_of(current.character_id), "next-turn", current.pk)


@move(fight=0.5, story=0.1)
def move_earlier(play):
    mover = play.pick(play.table.combatants.filter(has_turn=False))
    play.tap(play.gm, "move-earlier", mover.character_id)


@move(fight=0.7, story=0.5)
def end_fight(play):
    need(play.model.fighters)
    play.tap(play.gm, "end-fight")
    play.record(None, Model.end_fight)


def hits(play, kind):
    waiting = (prompt for prompt in play.model.prompts if prompt.kind == kind)
    return sorted(waiting, key=lambda prompt: prompt.origin)


@move(fight=22, story=1)
def attack(play):
    """Mostly at someone who has been hit before, so that hits pile up."""
    sheets = play.model.sheets
    standing = [who for who in play.model.present if not sheets[who].fallen]
    victims = [hit.victim for hit in play.hits.values() if hit.victim in standing]
    target = victims[-1] if victims and play.chance(0.8) else play.pick(standing)
    who = play.pick(who for who in standing if who != target)
    weapon, key = 0, "Strike"
    if play.is_qwixalted:
        weapon = play.pick([0, *(weapon.pk for weapon in kept(play.character(who).weapons))])
        key = weapon or "unarmed"
    load(play, play.chance(0.9))
    person = play.gm if sheets[target].hidden else play.player_of(who)
    play.tap(person, "attack", who, attack=key, target=target)
    entry = play.events(kind="roll").last().number
    spend(play, entry, who)
    play.record(entry, Model.set, who, "weapon", weapon)
    if sheets[who].is_npc != sheets[target].is_npc:
        play.show(entry, who if sheets[who].is_npc else target)
    roll = roll_in(play.events().get(number=entry))
    play.hits[entry] = Hit(who, target)
    if play.is_qwixalted:
        play.record(entry, Model.step, target, "damage", roll.outcome.total)
    else:
        defence = Prompt("defence", entry, target, target)
        play.record(entry, Model.ask, defence if roll.succeeded else None)


@move(fight=20, story=4)
def defend(play):
    prompt = play.pick(hits(play, "defence"))
    load(play, play.chance(0.5))
    entry = play.tap(play.player_of(prompt.who), "answer", stored.prompts(play.table)[prompt])
    spend(play, entry, prompt.who)
    answered(play, entry, prompt)
    hit = play.hits[entry] = play.hits[prompt.origin]
    chooser = hit.victim if roll_in(play.events().get(number=entry)).succeeded else hit.attacker
    chooser = chooser if chooser in play.model.present else None
    play.record(entry, Model.ask, Prompt("harm", entry, chooser, hit.victim))


@move(fight=16, story=4)
def land_harm(play):
    prompt = play.pick(hits(play, "harm"))
    victim = play.model.sheets[prompt.victim]
    tracker = play.pick((*SCORES, *[min(SCORES, key=victim.values.get)] * 4))
    person = play.gm if victim.hidden else play.player_of(prompt.who)
    address = "harm", stored.prompts(play.table)[prompt]
    entry = play.tap(person, *address, tracker=tracker)
    answered(play, entry, prompt)
    play.record(entry, Model.step, prompt.victim, tracker, -1)
