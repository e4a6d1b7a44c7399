"""What changes in play: health, scores, Limit, experience. Each change is logged."""

from collections.abc import Sequence

from sheets import access
from sheets.actions.adjustments import adjust
from sheets.actions.context import ActionContext, action
from sheets.actions.party import playing
from sheets.actions.refusals import GONE, Refusal
from sheets.actions.settling import settle_prompts
from sheets.events.play import ExperienceAwarded, TrackerChanged
from sheets.events.rolls import Fallen
from sheets.games.sheet import Tracker, experience
from sheets.models import Change, Character, Event
from sheets.models.batch import batched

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
    if value == tracker.value:
        event = context.touch(Change.NOTHING, character)
    else:
        fell = fall_by(context, character, tracker, value)
        changed = TrackerChanged(character.name, tracker.name, tracker.value, value, fell)
        changes = SHEET_CHANGES | Change.PROMPTS if fell else SHEET_CHANGES
        event = context.record(changed, changes, character)
    adjust(event, character, tracker, step if to is None else to, is_step=to is None)
    if event.changes & Change.PROMPTS:
        settle_prompts(context)


def follow_resizing(
    context: ActionContext, event: Event, character: Character, before: Sequence[Tracker]
) -> None:
    """After an edit, note each tracker whose range has moved, which can fell or raise someone.

    `before` is the character's trackers as they were. The event needs `Change.PROMPTS`.
    """
    for was, now in zip(before, context.game.trackers(character), strict=True):
        if was.high != now.high:
            adjust(event, character, now, 0, is_step=True)
            if context.is_fallen(character):
                settle_prompts(context)


def tracker_of(context: ActionContext, character: Character, key: str) -> Tracker:
    tracker = next((t for t in context.game.trackers(character) if t.key == key), None)
    if tracker is None:
        raise Refusal(GONE)
    return tracker


def fall_by(
    context: ActionContext, character: Character, tracker: Tracker, value: int
) -> Fallen | None:
    """The game's word for it, if this value would fell a character who is standing."""
    falls = tracker.fells(value, tracker.high) and not context.is_fallen(character)
    return context.game.combat.fallen if falls else None


@action
@batched()
def award_experience(context: ActionContext, points: int) -> None:
    access.require_gm(context.seat)
    event = context.record(ExperienceAwarded(points), Change.CHARACTER)
    for character in playing(context.game.characters(context.table.pk).filter(is_npc=False)):
        adjust(event, character, experience(character), points, is_step=True)
