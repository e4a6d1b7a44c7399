"""An attack, and the harm that follows a hit."""

from dataclasses import asdict, replace

from sheets.actions.context import ActionContext, action
from sheets.actions.prompts import open_prompt
from sheets.actions.refusals import GONE, Refusal
from sheets.actions.rolls import RollOptions, make_roll
from sheets.actions.tracking import set_tracker, tracker_of
from sheets.games.combat import Chooser, Defence, Harm
from sheets.games.requests import RollRequest
from sheets.models import Change, Character, Event, Prompt, Visibility


@action
def attack(
    context: ActionContext, character_id: int, key: str, target_id: int, faces: tuple[int, ...]
) -> None:
    combat = context.game.combat
    attacker, target = context.character(character_id), context.in_sight(target_id)
    for character in (attacker, target):
        if combat.is_fallen(character):
            raise Refusal(f"{character} is {context.game.condition(character)}.")
    situation = context.situation(attacker)
    attempt = combat.attacks(attacker, situation.by_name, target).get(key)
    if attempt is None or target == attacker:
        raise Refusal(GONE)
    changes = Change.PROMPTS | _show_to_the_party(attacker, target)
    if combat.take_up(attacker, key):
        changes |= Change.CHARACTER
    visibility = Visibility.ONLY_GM if target.hidden else Visibility.EVERYONE
    attempt = replace(attempt, title=f"{attempt.name} at {target}", in_combat=True)
    event = make_roll(
        context, situation, attempt, RollOptions(visibility, faces), changes, target=target.pk
    )
    if not event.succeeded:
        return
    match combat.after_hit(key, event.details["total"]):
        case Defence(skill):
            details = asdict(RollRequest(skill))
            _prompt(event, Prompt.Kind.DEFENCE, target.pk, target, details)
        case harm:
            offer_harm(context, event, harm, attacker.pk, target)


def _show_to_the_party(*pair: Character) -> Change:
    """An NPC who trades blows with a player's character is hidden no longer."""
    hidden = [character for character in pair if character.hidden]
    if not hidden or all(character.is_npc for character in pair):
        return Change.NOTHING
    hidden[0].hidden = False
    hidden[0].save(update_fields=["hidden"])
    return Change.PARTY


def offer_harm(
    context: ActionContext, origin: Event, harm: Harm, attacker_id: int | None, victim: Character
) -> None:
    chooser = {Chooser.ATTACKER: attacker_id, Chooser.DEFENDER: victim.pk}.get(harm.chooser)
    details = {"trackers": list(harm.trackers), "amount": harm.amount}
    _prompt(origin, Prompt.Kind.HARM, chooser, victim, details)


def _prompt(
    origin: Event, kind: Prompt.Kind, character_id: int | None, victim: Character, details: object
) -> None:
    Prompt.objects.create(
        table_id=origin.table_id,
        kind=kind,
        origin=origin,
        character_id=character_id,
        victim_id=victim.pk,
        details=details,
    )


@action
def apply_harm(context: ActionContext, prompt_id: int, key: str, amount: int | None) -> None:
    """Place a hit on a tracker. Only where the choice is the GM's alone can its amount change."""
    prompt = open_prompt(context, prompt_id, Prompt.Kind.HARM)
    victim = context.in_sight(prompt.victim_id or 0)
    if key not in prompt.details["trackers"]:
        raise Refusal(GONE)
    if amount is None or prompt.character_id:
        amount = prompt.details["amount"]
    tracker = tracker_of(context, victim, key)
    value = tracker.within(tracker.value + amount * context.game.combat.harm_sign)
    prompt.answer = set_tracker(context, victim, tracker, value, Change.PROMPTS)
    prompt.closed = True
    prompt.save(update_fields=["answer", "closed"])
