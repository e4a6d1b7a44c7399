"""The panels of a character's sheet that bear on the next roll."""

import json
from collections.abc import Sequence
from itertools import groupby

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from engine.caching import bounded_cache
from sheets.games.sheet import Modifier, Place
from sheets.models import Change, Visibility
from sheets.screens.asked import asked_of
from sheets.screens.complications import scope_of
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.roll_buttons import roll_buttons
from sheets.screens.state import TableState


@panel(Change.ODDS, per_character=True)
def strip(panel: Panel, state: TableState) -> SafeString:
    """The complications on this character, and any cap or minimum that bites."""
    situation, combat = panel.situation(state), state.game.combat
    complications = tuple((m, scope_of(c, panel.character_id)) for c, m in situation.complications)
    fallen = combat.fallen if combat.is_fallen(situation.character) else ""
    return _strip(complications, roll_buttons(situation, ()).limits, fallen, state.table.is_solo)


@bounded_cache(megabytes=2)
def _strip(
    complications: Sequence[tuple[Modifier, str]], limits: Sequence[str], fallen: str, is_solo: bool
) -> SafeString:
    context = {
        "complications": complications,
        "limits": limits,
        "fallen": fallen,
        "is_solo": is_solo,
    }
    return render_to_string("panels/strip.html", context)


@panel(Change.ODDS | Change.PROMPTS, per_character=True)
def rolls(panel: Panel, state: TableState) -> SafeString:
    situation = panel.situation(state)
    return roll_buttons(situation, asked_of(situation, state)).html


@panel(Change.CHIPS | Change.CHARACTER, per_character=True)
def armed(panel: Panel, state: TableState) -> SafeString:
    """The state of each armed chip, from which `chips.js` draws them."""
    situation = panel.situation(state)
    amounts = situation.character.armed
    states = {chip.key: chip.state(amounts[chip.key]["amount"]) for chip in situation.armed}
    return format_html('<span data-armed="{}"></span>', json.dumps(states))


@panel(Change.CHARACTER, per_character=True)
def chips(panel: Panel, state: TableState) -> Context:
    """The chips in the dock, and the tray that holds the rest."""
    situation = panel.situation(state)
    chips = {place: [c for c in situation.chips if c.place is place] for place in Place}
    by_key = {chip.key: chip for chip in situation.chips}
    powers = state.game.powers(situation.character)
    return {
        "before": chips[Place.FIRST],
        "after": chips[Place.LAST],
        "others": chips[Place.OTHER],
        "sections": [
            (title, [(power, by_key.get(power.key)) for power in section])
            for title, section in groupby(powers, lambda power: power.section)
        ],
    }


@panel(Change.PREFERENCES, per_seat=True)
def roll_audience(panel: Panel, state: TableState) -> Context:
    return {"seat": state.seats.get(panel.seat_id), "visibilities": Visibility.choices}


@panel(Change.TABLE)
def real_dice(panel: Panel, state: TableState) -> Context:
    return {}
