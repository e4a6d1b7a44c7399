"""Logging changes made by hand to ratings, ranks and powers, once play has begun."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from sheets.actions.context import ActionContext
from sheets.events import codec
from sheets.events.growth import Difference, SheetChanged
from sheets.events.history import has_begun_play
from sheets.models import Change, Character, Event

ONE_SITTING = timedelta(minutes=5)
MOST_IN_AN_ENTRY = 12


def log_changes(context: ActionContext, character: Character, *changes: Difference) -> None:
    """A change joins the entry before it where it can, so that tapping through dots is one line."""
    differences = _net(changes)
    if not (differences and has_begun_play(character)):
        return
    if entry := _open_entry(context, character):
        joined = _net([*codec.read_as(SheetChanged, entry).differences, *differences])
        if len(joined) <= MOST_IN_AN_ENTRY:
            codec.replace(entry, SheetChanged(character.name, joined))
            context.redraw(entry)
            return
    # Players never have an NPC's sheet, even while it is in view.
    changed = SheetChanged(character.name, differences)
    context.record(changed, Change.NOTHING, character, secret=character.is_npc)


def _net(changes: Iterable[Difference]) -> tuple[Difference, ...]:
    net: dict[str, Difference] = {}
    for change in changes:
        net[change.key] = replace(change, before=net.get(change.key, change).before)
    return tuple(change for change in net.values() if change.before != change.after)


def _open_entry(context: ActionContext, character: Character) -> Event | None:
    """This person's last change, if only other sheets' changes have been logged since."""
    is_change = codec.of_kind(SheetChanged)
    logged = context.table.events.filter(codec.IS_LOGGED, ~is_change | Q(character=character))
    last = logged.order_by("number").last()
    if last is None or not isinstance(codec.payload_of(last), SheetChanged):
        return None
    is_alike = last.seat_id == context.seat.pk and last.is_secret == character.is_npc
    return last if is_alike and timezone.now() - last.created < ONE_SITTING else None
