"""An attack, and the harm that follows a hit."""

from dataclasses import replace

from sheets.actions.adjustments import adjust, choose
from sheets.actions.context import ActionContext, action
from sheets.actions.prompts import new_prompt, open_prompt
from sheets.actions.refusals import GONE, Refusal
from sheets.actions.rolls import RollOptions, make_roll
from sheets.actions.settling import settle_prompts
from sheets.actions.tracking import SHEET_CHANGES, fall_by, tracker_of
from sheets.events import prompts
from sheets.events.codec import read_as
from sheets.events.play import HitLanded
from sheets.events.rolls import Roll
from sheets.games.combat import Answer, Chooser, Cost
from sheets.games.sheet import hiding
from sheets.models import Change, Character, Event, Visibility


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
    changes = Change.PROMPTS
    for _, setting, value in choices:
        if setting.value != value:
            setting.store(value)
            changes |= Change.CHARACTER | Change.PARTY
    options = RollOptions(Visibility.ONLY_GM if target.hidden else Visibility.EVERYONE, faces)
    attempt = replace(attempt, in_combat=True)
    event = make_roll(context, situation, attempt, options, changes, target)
    for character, setting, value in choices:
        choose(event, character, setting, value)
    roll = read_as(Roll, event)
    if not roll.succeeded:
        return
    match combat.after_hit(key, roll.outcome.total):
        case Answer(skill):
            defence = prompts.Defence(skill, attacker.name, attacker.pk)
            new_prompt(event, defence, target.pk, target.pk).save()
        case cost:
            offer_harm(event, cost, attacker.name, attacker.pk, target)


def offer_harm(
    origin: Event, cost: Cost, attacker: str, attacker_id: int | None, victim: Character
) -> None:
    """Ask whoever has the choice where a hit is to go. With no attacker left, that is the GM."""
    chooser = {Chooser.ATTACKER: attacker_id, Chooser.DEFENDER: victim.pk}.get(cost.chooser)
    harm = prompts.Harm(tuple(cost.trackers), cost.amount, attacker, attacker_id or 0)
    new_prompt(origin, harm, chooser, victim.pk).save()


@action
def apply_harm(context: ActionContext, prompt_id: int, key: str, amount: int | None) -> None:
    """Put a hit on a tracker. The GM can change the amount where there is no choice of tracker."""
    prompt = open_prompt(context, prompt_id, prompts.Harm)
    harm, victim = read_as(prompts.Harm, prompt), context.in_sight(prompt.victim_id or 0)
    if key not in harm.trackers:
        raise Refusal(GONE)
    has_choice = len(harm.trackers) > 1
    if amount is None or has_choice:
        amount = harm.amount
    tracker = tracker_of(context, victim, key)
    step = amount * tracker.harm_sign
    unseen = context.table.characters.filter(pk=harm.attacker_id, hidden=True).exists()
    landed = HitLanded(
        "" if unseen else harm.attacker,
        victim.name,
        amount,
        tracker.name if has_choice else "",
        fall_by(context, victim, tracker, tracker.after(step, is_step=True)),
    )
    prompt.answer = context.record(landed, SHEET_CHANGES | Change.PROMPTS, victim)
    prompt.save(update_fields=["answer"])
    adjust(prompt.answer, victim, tracker, step, is_step=True)
    settle_prompts(context)
