"""Who is at the table, and how their characters are doing."""

from sheets.models import Change
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.state import TableState


@panel(Change.PARTY | Change.PRESENCE, per_role=True)
def party(panel: Panel, state: TableState) -> Context:
    game, characters = state.game, state.characters.values()
    playing = {character.seat_id for character in characters}
    return {
        "members": [
            {
                "character": character,
                "seat": state.seats.get(character.seat_id or 0),
                "description": game.describe(character),
                "condition": game.condition(character),
                "gauges": game.gauges(character),
            }
            for character in characters
        ],
        "others": [seat for seat in state.seats.values() if seat.pk not in playing],
        "present": state.present,
    }
