"""The Roll dialog: one roll at full size, with the corrections that its reader may make."""

from typing import NamedTuple

from django.http import Http404
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from sheets import access
from sheets.actions.amendments import why_not_amend
from sheets.actions.corrections import why_not_take_back
from sheets.events.codec import payload_of
from sheets.events.corrections import corrections_of
from sheets.events.rolls import Roll
from sheets.games.amending import Terms
from sheets.games.registry import game_of
from sheets.games.sheet import CHIP_SOURCE, Chip, Modifier, Place
from sheets.games.situation import modifier_of
from sheets.models import Event, Seat
from sheets.models.complication import in_play
from sheets.screens import log
from sheets.screens.panels import Context, route


class ChipOffer(NamedTuple):
    chip: Chip
    badge: str
    """What it adds to the roll now, if it is part of it."""
    next_state: int


def draw(seat: Seat, event: Event) -> SafeString:
    roll = payload_of(event)
    if not isinstance(roll, Roll):
        raise Http404
    context = log.entry_context(event, access.sight(access.Viewer.at(seat), event))
    is_open = not event.undone and access.may_change_roll(seat, event)
    is_own = is_open and not seat.is_gm and event.seat_id == seat.pk
    kept = why_not_take_back(event, roll) if is_own else ""
    settled = why_not_amend(seat, roll) if is_open else ""
    context = context | {
        "url": f"{route('log', seat.table.key)}{event.number}/",
        "is_gm": seat.is_gm,
        "controls": log.controls(event, corrections_of(event) if seat.is_gm else ()),
        "can_take_back": is_own and not kept,
        "obstacle": settled or kept,
        "damage": roll.damage if is_open and seat.is_gm else None,
    }
    if is_open and roll.basis and not settled:
        context |= _amendments(seat, event, Terms(roll.basis, roll.spent.chips))
    return render_to_string("roll/opened.html", context)


def _amendments(seat: Seat, event: Event, terms: Terms) -> Context:
    game = game_of(seat.table)
    character = game.character(seat.table_id, event.character_id or 0)
    if character is None:
        return {}
    offers = []
    for chip in filter(terms.takes, game.chips(character)):
        state = chip.state(terms.chips[chip.key].amount) if chip.key in terms.chips else 0
        offers.append(ChipOffer(chip, chip.badge(state), (state + 1) % (len(chip.steps) + 1)))
    counted = {
        m.source: Modifier(m.name, m.effect, m.amount, source=m.source)
        for m in terms.counted
        if m.source and not m.source.startswith(CHIP_SOURCE)
    }
    # A Help die is for one character alone.
    in_force = (
        (c.pk, modifier_of(c))
        for c in in_play(seat.table_id)
        if c.helper_id is None or c.awaits(character.pk)
    )
    return {
        "chips": [offer for offer in offers if offer.chip.place is not Place.OTHER or offer.badge],
        "other_chips": [o for o in offers if o.chip.place is Place.OTHER and not o.badge],
        "counted": counted.values(),
        "uncounted": [(pk, m) for pk, m in in_force if m.source not in counted],
    }
