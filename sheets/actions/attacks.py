"""An attack, and the harm that follows a hit."""

from dataclasses import replace

from engine.dice import Faces
from sheets.actions.adjustments import absences, adjust, choose
from sheets.actions.context import ActionContext, action
from sheets.actions.prompts import new_prompt, open_prompt
from sheets.actions.refusals import GONE, Refusal
from sheets.actions.rolls import RollOptions, make_roll, record_roll, throw_roll
from sheets.actions.settling import settle_prompts
from sheets.actions.tracking import SHEET_CHANGES, fall_by, tracker_of
from sheets.actions.turns import TURN_MOVED, end_turn_of, pass_over_the_absent
from sheets.events import prompts
from sheets.events.codec import of_kind, read_as
from sheets.events.fights import Struck
from sheets.events.play import HitLanded
from sheets.events.rolls import Roll
from sheets.games.combat import Answer, Chooser, Damage
from sheets.games.requests import attempts_at, request_in
from sheets.models import Change, Character, Event, Prompt, Visibility


@action
def attack(
    context: ActionContext,
    character_id: int,
    key: str,
    target_id: int,
    faces: Faces,
    turn: int | None,
) -> None:
    """With `turn`, the id of the attacker's place, the attack needs that turn and ends it."""
    own_turn = context.table.combatants.filter(character_id=character_id, has_turn=True)
    if turn and not own_turn.filter(pk=turn).exists():
        raise Refusal(TURN_MOVED)
    combat = context.game.combat
    attacker, target = context.character(character_id), context.in_sight(target_id)
    for character in (attacker, target):
        if combat.is_fallen(character):
            raise Refusal(f"{character} is {combat.fallen}.")
        if character.off_stage:
            raise Refusal(f"{character} is off stage.")
    situation = context.situation(attacker)
    attempt = combat.attacks(attacker, situation.by_name, target).get(key)
    if attempt is None or target == attacker:
        raise Refusal(GONE)
    # An NPC who trades blows with a player's character is hidden no longer, unless kept so.
    npcs = [character for character in (attacker, target) if character.is_npc]
    shown = [npc for npc in npcs if len(npcs) == 1 and not npc.lurking]
    choices = [(npc, absence, 0) for npc in shown for absence in absences(npc)]
    choices += [(attacker, *choice) for choice in combat.take_up(attacker, key)]
    roll, changes = throw_roll(context, situation, replace(attempt, in_combat=True), faces)
    for _, setting, value in choices:
        if setting.value != value:
            setting.store(value)
            changes |= Change.CHARACTER | Change.PARTY | Change.FIGHT
    roll = replace(
        roll, target=target.name, target_id=target.pk, unseen=roll.unseen or target.lurking
    )
    hit = combat.after_hit(roll.skill, roll.outcome.total)
    if isinstance(hit, Damage):
        tracker = tracker_of(context, target, hit.tracker)
        fell = fall_by(context, target, tracker, tracker.after(hit.amount, is_step=True))
        roll = replace(roll, damage=hit.amount, fell=fell)
    options = RollOptions(Visibility.ONLY_GM if target.hidden else Visibility.EVERYONE)
    event = record_roll(context, attacker, roll, options, changes | Change.PROMPTS)
    for character, setting, value in choices:
        choose(event, character, setting, value)
    if isinstance(hit, Damage):
        # A miss is noted too, to keep its place should it be amended.
        adjust(event, target, tracker, hit.amount, is_step=True)
    if roll.damage:
        context.touch(SHEET_CHANGES, target)
        tell_victim(context, event)
    raise_prompts(context, event)
    if roll.fell:
        settle_prompts(context)
    if turn:
        end_turn_of(context, attacker, event)
    elif changes & Change.FIGHT:
        pass_over_the_absent(context)


def tell_victim(context: ActionContext, attack: Event) -> None:
    """Say why someone in view has lost health, if the attack itself is secret."""
    roll = read_as(Roll, attack)
    if attack.is_secret and roll.damage:
        victim = context.table.characters.get(pk=roll.target_id or 0)
        if not victim.hidden:
            context.record(Struck(roll.target, roll.damage), Change.NOTHING, victim, cause=attack)


def raise_prompts(context: ActionContext, event: Event) -> None:
    """Ask for what a roll calls for: a defence against an attack, or a choice after a defence."""
    roll = read_as(Roll, event)
    if defence := event.answered.filter(of_kind(prompts.Defence)).first():
        _ask_for_choice(context, event, read_as(prompts.Defence, defence))
    elif roll.target_id and roll.succeeded:
        answer = context.game.combat.after_hit(roll.skill, roll.outcome.total)
        if isinstance(answer, Answer):
            _ask_for_defence(context, event, answer.skill)


def _ask_for_defence(context: ActionContext, attack: Event, skill: str) -> None:
    """An NPC's defence rolls by itself, as there is nothing in it for the GM to choose."""
    roll = read_as(Roll, attack)
    attacker = "" if attack.is_secret else roll.character
    question = prompts.Defence(skill, attacker, attack.character_id or 0)
    prompt = new_prompt(attack, question, roll.target_id, roll.target_id)
    prompt.save()
    target = context.game.character(context.table.pk, roll.target_id or 0)
    if target and target.is_npc and prompt in settle_prompts(context):
        _defend(context, prompt, target, ())


def _ask_for_choice(context: ActionContext, defence: Event, hit: prompts.Defence) -> None:
    """A quick NPC who may choose spares its weakest scores, without troubling the GM."""
    cost = context.game.combat.after_defence(read_as(Roll, defence).succeeded)
    victim = context.game.character(context.table.pk, defence.character_id or 0)
    attacker = context.game.cast(context.table.pk).get(hit.attacker_id)
    # With no attacker left, the choice falls to the GM.
    chooser = attacker if cost.chooser is Chooser.ATTACKER else victim
    harm = prompts.Harm(tuple(cost.trackers), cost.amount, hit.attacker, hit.attacker_id)
    prompt = new_prompt(defence, harm, chooser.pk if chooser else None, defence.character_id)
    prompt.save()
    is_automatic = chooser is victim and victim and victim.flat_rating is not None
    if victim and is_automatic and prompt in settle_prompts(context):
        trackers = (tracker_of(context, victim, key) for key in cost.trackers)
        _land(context, prompt, victim, max(trackers, key=lambda tracker: tracker.value).key)


def defend(context: ActionContext, prompt: Prompt, faces: Faces) -> None:
    """Answer a hit. A defence is always rolled in the open."""
    _defend(context, prompt, context.in_sight(prompt.victim_id or 0), faces)


def _defend(context: ActionContext, prompt: Prompt, victim: Character, faces: Faces) -> None:
    situation = context.situation(victim)
    (attempt,) = attempts_at(request_in(prompt), situation)
    prompt.answer = make_roll(context, situation, attempt, RollOptions(faces=faces), Change.PROMPTS)
    prompt.closed = True
    prompt.save(update_fields=["answer", "closed"])
    raise_prompts(context, prompt.answer)


@action
def apply_harm(context: ActionContext, prompt_id: int, key: str) -> None:
    """Put a hit's cost on one of the trackers that it may go to."""
    prompt = open_prompt(context, prompt_id, prompts.Harm)
    _land(context, prompt, context.in_sight(prompt.victim_id or 0), key)


def _land(context: ActionContext, prompt: Prompt, victim: Character, key: str) -> None:
    harm = read_as(prompts.Harm, prompt)
    if key not in harm.trackers:
        raise Refusal(GONE)
    tracker = tracker_of(context, victim, key)
    step = harm.amount * tracker.harm_sign
    unseen = context.table.characters.filter(pk=harm.attacker_id, hidden=True).exists()
    landed = HitLanded(
        "" if unseen else harm.attacker,
        victim.name,
        harm.amount,
        tracker.name if len(harm.trackers) > 1 else "",
        fall_by(context, victim, tracker, tracker.after(step, is_step=True)),
    )
    prompt.answer = context.record(landed, SHEET_CHANGES | Change.PROMPTS, victim)
    prompt.save(update_fields=["answer"])
    adjust(prompt.answer, victim, tracker, step, is_step=True)
    settle_prompts(context)
