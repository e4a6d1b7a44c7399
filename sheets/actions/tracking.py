"""What changes in play: health, scores, Limit, experience. Each change is logged."""

from sheets import access
from sheets.actions.context import ActionContext, action
from sheets.actions.party import sitting_out
from sheets.actions.refusals import GONE, Refusal
from sheets.games.sheet import Tracker, experience
from sheets.models import Change, Character, Event, Prompt

SHEET_CHANGES = Change.CHARACTER | Change.ODDS | Change.PARTY


@action
def track(context: ActionContext, character_id: int, key: str, step: int, to: int | None) -> None:
    """Move a tracker by `step`, so that two people's taps both count, or set it `to` a value.

    No tracker goes below 0, so a negative value is a step down.
    """
    character = context.character(character_id)
    tracker = tracker_of(context, character, key)
    if to is not None and to < 0:
        if tracker.is_penalty:
            raise Refusal(f"{tracker.name} always count against a roll. Type it with no minus.")
        step, to = to, None
    value = tracker.value + step if to is None else to
    if value != tracker.within(value):
        raise Refusal(f"{tracker.name} runs from 0 to {tracker.high}.")
    set_tracker(context, character, tracker, value)


def tracker_of(context: ActionContext, character: Character, key: str) -> Tracker:
    tracker = next((t for t in context.game.trackers(character) if t.key == key), None)
    if tracker is None:
        raise Refusal(GONE)
    return tracker


def set_tracker(
    context: ActionContext,
    character: Character,
    tracker: Tracker,
    value: int,
    also: Change = Change.NOTHING,
) -> Event:
    before = tracker.value
    if value == before:
        return context.touch(also, character)
    was_standing = not context.game.combat.is_fallen(character)
    tracker.store(value)
    subject = f"{character}’s {tracker.name} from {before} to {value}"
    if was_standing and context.game.combat.is_fallen(character):
        # Other hits that are still waiting have nothing left to take.
        Prompt.objects.filter(victim_id=character.pk, closed=False).update(closed=True)
        subject, also = f"{subject}: {context.game.condition(character)}", also | Change.PROMPTS
    undo = {"trackers": [[character.pk, tracker.key, before - value]]}
    return context.announce("changed", subject, SHEET_CHANGES | also, character, undo=undo)


@action
def award_experience(context: ActionContext, points: int) -> None:
    access.require_gm(context.seat)
    awarded = []
    party = context.game.characters(context.table.pk).filter(is_npc=False)
    for character in party.exclude(pk__in=sitting_out(context.table)):
        tracker = experience(character)
        before = tracker.value
        tracker.store(tracker.within(before + points))
        awarded.append([character.pk, tracker.key, before - tracker.value])
    subject = f"{points} experience"
    context.announce("awarded the party", subject, Change.CHARACTER, undo={"trackers": awarded})
