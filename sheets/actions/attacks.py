"""An attack, and the harm that follows a hit."""

from dataclasses import replace

from sheets.actions.adjustments import adjust, choose
from sheets.actions.context import ActionContext, action
from sheets.actions.prompts import new_prompt, open_prompt
from sheets.actions.refusals import GONE, Refusal
from sheets.actions.rolls import RollOptions, make_roll, record_roll, throw_roll
from sheets.actions.settling import settle_prompts
from sheets.actions.tracking import SHEET_CHANGES, fall_by, tracker_of
from sheets.events import prompts
from sheets.events.codec import of_kind, read_as
from sheets.events.play import HitLanded
from sheets.events.rolls import Roll
from sheets.games.combat import Answer, Chooser, Damage
from sheets.games.requests import attempt_at, request_in
from sheets.games.sheet import hiding
from sheets.models import Change, Event, Prompt, Visibility


@action
def attack(
    context: ActionContext, character_id: int, key: str, target_id: int, faces: tuple[int, ...]
) -> None:
    combat = context.game.combat
    attacker, target = context.character(character_id), context.in_sight(target_id)
    for character in (attacker, target):
        if combat.is_fallen(character):
            raise Refusal(f"{character} is {combat.fallen}.")
    situation = context.situation(attacker)
    attempt = combat.attacks(attacker, situation.by_name, target).get(key)
    if attempt is None or target == attacker:
        raise Refusal(GONE)
    # An NPC who trades blows with a player's character is hidden no longer.
    npcs = [character for character in (attacker, target) if character.is_npc]
    choices = [(npcs[0], hiding(npcs[0]), 0)] if len(npcs) == 1 else []
    choices += [(attacker, *choice) for choice in combat.take_up(attacker, key)]
    roll, changes = throw_roll(context, situation, replace(attempt, in_combat=True), faces)
    for _, setting, value in choices:
        if setting.value != value:
            setting.store(value)
            changes |= Change.CHARACTER | Change.PARTY
    roll = replace(roll, target=target.name, target_id=target.pk)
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
    raise_prompts(context, event)
    if roll.fell:
        settle_prompts(context)


def raise_prompts(context: ActionContext, event: Event) -> None:
    """Ask for what a roll calls for: a defence against an attack, or a choice after a defence."""
    roll, combat = read_as(Roll, event), context.game.combat
    if defence := event.answered.filter(of_kind(prompts.Defence)).first():
        hit, cost = read_as(prompts.Defence, defence), combat.after_defence(roll.succeeded)
        attacker = context.game.character(context.table.pk, hit.attacker_id)
        # With no attacker left, the choice falls to the GM.
        chooser = attacker if cost.chooser is Chooser.ATTACKER else event.character
        harm = prompts.Harm(tuple(cost.trackers), cost.amount, hit.attacker, hit.attacker_id)
        new_prompt(event, harm, chooser.pk if chooser else None, event.character_id).save()
    elif roll.target_id and roll.succeeded:
        answer = combat.after_hit(roll.skill, roll.outcome.total)
        if isinstance(answer, Answer):
            question = prompts.Defence(answer.skill, roll.character, event.character_id or 0)
            new_prompt(event, question, roll.target_id, roll.target_id).save()


def defend(context: ActionContext, prompt: Prompt, faces: tuple[int, ...]) -> None:
    """Answer a hit. A defence is always rolled in the open."""
    situation = context.situation(context.in_sight(prompt.victim_id or 0))
    attempt = attempt_at(request_in(prompt), situation)
    prompt.answer = make_roll(context, situation, attempt, RollOptions(faces=faces), Change.PROMPTS)
    prompt.closed = True
    prompt.save(update_fields=["answer", "closed"])
    raise_prompts(context, prompt.answer)


@action
def apply_harm(context: ActionContext, prompt_id: int, key: str) -> None:
    """Put a hit's cost on one of the trackers that it may go to."""
    prompt = open_prompt(context, prompt_id, prompts.Harm)
    harm, victim = read_as(prompts.Harm, prompt), context.in_sight(prompt.victim_id or 0)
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
