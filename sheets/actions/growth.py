"""Spending experience."""

from collections.abc import Mapping
from itertools import takewhile
from typing import Any

from django.db.models import F

from engine.names import isolated
from sheets.actions.adjustments import adjust, choose
from sheets.actions.context import ActionContext, action
from sheets.actions.editing import find_entry, new_entry
from sheets.actions.refusals import GONE, Blocked, Refusal
from sheets.actions.tracking import SHEET_CHANGES
from sheets.events.codec import payload_of
from sheets.events.growth import Difference, Grew
from sheets.games.growth import Asset
from sheets.games.parts import Part, refuse_taken
from sheets.games.sheet import experience
from sheets.models import Adjustment, Character, Event


@action
def raise_rating(
    context: ActionContext, character_id: int, part: Part, entry_id: int, seen: int, price: int
) -> None:
    """Buy the step after `seen`, the rating that the buyer was looking at."""
    character = _buyer(context, character_id)
    asset = Asset(context.game, character, part, find_entry(part, character, entry_id))
    name = isolated(asset.name)
    if asset.value is None:
        raise Refusal(GONE)
    if asset.rating != seen:
        raise Refusal(f"{name} is now {asset.rating}, not {seen}, so nothing was spent.")
    if asset.is_at_the_top:
        raise Refusal(f"{name} is {seen}, and goes no higher.")
    event = _pay(context, character, Difference(asset.key, asset.name, seen, seen + 1), price)
    for tracker in asset.trackers:
        adjust(event, character, tracker, 0, is_step=True)  # Its range as it was, for an undo.
    choose(event, character, asset.settings[part.rated], seen + 1)


@action
def buy_entry(
    context: ActionContext, character_id: int, part: Part, answers: Mapping[str, Any], price: int
) -> None:
    """Buy a power or a skill. One of that name already there has been bought in another tab."""
    character = _buyer(context, character_id)
    entry = new_entry(context, character, part, answers)
    refuse_taken(entry.name, (other.name for other in part.entries(character)), part.noun)
    entry.removed = True
    entry.save()
    asset = Asset(context.game, character, part, entry)
    event = _pay(context, character, Difference(asset.key, asset.name, None, asset.rating), price)
    choose(event, character, asset.settings["removed"], False)


def _buyer(context: ActionContext, character_id: int) -> Character:
    character = context.character(character_id)
    if character.flat_rating is not None:
        raise Refusal(f"{character} needs a full sheet to spend experience.")
    return character


def _pay(context: ActionContext, character: Character, gain: Difference, price: int) -> Event:
    if price > character.experience:
        raise Refusal(f"That costs {price} experience, and {character} has {character.experience}.")
    event = context.record(Grew(character.name, gain, price), SHEET_CHANGES, character)
    adjust(event, character, experience(character), -price, is_step=True)
    return event


def release(event: Event, gain: Difference) -> None:
    """Before a purchase is undone, free later changes of it, or refuse if one was built on it.

    Until its rating was next chosen, the trackers under it had a range that was one too wide.
    """
    on_the_sheet = Adjustment.objects.filter(character_id=event.character_id or 0)
    chosen = on_the_sheet.filter(key=gain.key, event__number__gt=event.number, event__undone=False)
    later = list(chosen.select_related("event"))
    # An edit gives a rating a new footing, but nothing else puts a bought entry on the sheet.
    resting_on_it = later if gain.before is None else takewhile(_is_purchase, later)
    if purchases := [c.event for c in resting_on_it if c.event and _is_purchase(c)]:
        raise Blocked(f"{isolated(gain.name)} has been raised since", purchases[-1])
    for mark in event.adjustments.filter(is_step=True).exclude(key="experience"):
        widened = on_the_sheet.filter(key=mark.key, pk__gt=mark.pk)
        (widened.filter(pk__lt=later[0].pk) if later else widened).update(high=F("high") - 1)


def _is_purchase(change: Adjustment) -> bool:
    return change.event is not None and isinstance(payload_of(change.event), Grew)
