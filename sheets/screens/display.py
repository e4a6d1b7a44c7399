"""The table screen: what anyone in the room may see."""

from sheets import access
from sheets.games.situation import modifier_of
from sheets.models import Change
from sheets.screens.complications import audience_of, scope_of
from sheets.screens.fight import order
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.state import TableState


@panel(Change.COMPLICATIONS | Change.PARTY | Change.FIGHT | Change.TABLE)
def board(panel: Panel, state: TableState) -> Context:
    in_view = {pk: c for pk, c in state.characters.items() if access.sees(False, c)}
    shown = (c for c in state.complications if access.sees_complication(False, c, in_view.values()))
    return {
        "rows": [(modifier_of(c), audience_of(c, in_view), scope_of(c)) for c in shown],
        "places": order(state, is_gm=False) if state.table.in_combat else [],
    }
