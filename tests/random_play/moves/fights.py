"""Attacks, defences and harm."""

from typing import NamedTuple

from sheets.models import kept
from tests.entries import roll_in
from tests.random_play import stored
from tests.random_play.model import SCORES, Model, Prompt
from tests.random_play.moves.registry import move
from tests.random_play.moves.rolls import answered, load, spend
from tests.random_play.moves.turns import turn_after, turn_now
from tests.random_play.play import need


class Hit(NamedTuple):
    attacker: int
    victim: int


def hits(play, kind):
    waiting = (prompt for prompt in play.model.prompts if prompt.kind == kind)
    return sorted(waiting, key=lambda prompt: prompt.origin)


def standing(play):
    return [who for who in play.model.on_stage if not play.model.sheets[who].fallen]


def pick_target(play, options):
    """Mostly someone who has been hit before, so that hits pile up."""
    victims = [hit.victim for hit in play.hits.values() if hit.victim in options]
    return victims[-1] if victims and play.chance(0.8) else play.pick(options)


@move(fight=16, story=1)
def attack(play):
    target = pick_target(play, standing(play))
    strike(play, play.pick(who for who in standing(play) if who != target), target)


@move(fight=12, story=2)
def attack_and_end_the_turn(play):
    place = play.pick(play.table.combatants.filter(has_turn=True))
    who, before = place.character_id, turn_now(play)
    need(who in standing(play))
    strike(
        play,
        who,
        pick_target(play, [other for other in standing(play) if other != who]),
        turn=place.pk,
    )
    assert turn_after(play, before, 1) in (None, turn_now(play)), "Unlike the model: the turn"


def strike(play, who, target, **data):
    sheets = play.model.sheets
    weapon, key = 0, "Strike"
    if play.is_qwixalted:
        weapon = play.pick([0, *(weapon.pk for weapon in kept(play.character(who).weapons))])
        key = weapon or "unarmed"
    load(play, play.chance(0.9))
    person = play.gm if sheets[target].hidden else play.player_of(who)
    entry = play.table.last_event + 1
    play.tap(person, "attack", who, attack=key, target=target, **data)
    spend(play, entry, who)
    play.record(entry, Model.set, who, "weapon", weapon)
    npcs = [one for one in (who, target) if sheets[one].is_npc]
    if len(npcs) == 1 and not sheets[npcs[0]].lurking:
        play.show(entry, npcs[0])
    roll = roll_in(play.events().get(number=entry))
    play.hits[entry] = Hit(who, target)
    if play.is_qwixalted:
        play.record(entry, Model.step, target, "damage", roll.outcome.total)
    else:
        defence = Prompt("defence", entry, target, target)
        play.record(entry, Model.ask, defence if roll.succeeded else None)
        let_npcs_answer(play, entry)


def let_npcs_answer(play, origin):
    """An NPC defends by itself, and takes harm on its best score when the choice is its own."""
    prompt = next((p for p in play.model.prompts if p.origin == origin), None)
    if prompt and prompt.who == prompt.victim and play.model.sheets[prompt.who].is_npc:
        entry = stored.answer_to(play.events().get(number=origin))
        if prompt.kind == "defence":
            defended(play, entry, prompt)
        else:
            landed(play, entry, prompt, max(SCORES, key=play.model.sheets[prompt.who].values.get))


def defended(play, entry, prompt):
    spend(play, entry, prompt.who)
    answered(play, entry, prompt)
    hit = play.hits[entry] = play.hits[prompt.origin]
    chooser = hit.victim if roll_in(play.events().get(number=entry)).succeeded else hit.attacker
    chooser = chooser if chooser in play.model.on_stage else None
    play.record(entry, Model.ask, Prompt("harm", entry, chooser, hit.victim))
    let_npcs_answer(play, entry)


def landed(play, entry, prompt, tracker):
    answered(play, entry, prompt)
    play.record(entry, Model.step, prompt.victim, tracker, -1)


@move(fight=20, story=4)
def defend(play):
    prompt = play.pick(hits(play, "defence"))
    load(play, play.chance(0.5))
    entry = play.table.last_event + 1
    play.tap(play.player_of(prompt.who), "answer", stored.prompts(play.table)[prompt])
    defended(play, entry, prompt)


@move(fight=16, story=4)
def land_harm(play):
    prompt = play.pick(hits(play, "harm"))
    victim = play.model.sheets[prompt.victim]
    tracker = play.pick((*SCORES, *[min(SCORES, key=victim.values.get)] * 4))
    person = play.gm if victim.hidden else play.player_of(prompt.who)
    address = "harm", stored.prompts(play.table)[prompt]
    landed(play, play.tap(person, *address, tracker=tracker), prompt, tracker)
