"""The table screen: what anyone in the room may see."""

from sheets import access
from sheets.games.situation import modifier_of
from sheets.models import Change
from sheets.screens.complications import audience_of, everyone_but, scope_of
from sheets.screens.fight import order
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.state import TableState


@panel(Change.COMPLICATIONS | Change.PARTY | Change.FIGHT | Change.TABLE)
def overview(panel: Panel, state: TableState) -> Context:
    in_view = {pk: c for pk, c in state.characters.items() if access.sees(False, c)}
    rows = []
    for c in state.complications:
        # Who has spent a one-roll complication would show who has just rolled in secret.
        if c.everyone:
            if not c.next_roll_only or any(map(c.awaits, in_view)):
                rows.append((modifier_of(c), everyone_but(c, in_view), scope_of(c)))
        elif not c.next_roll_only and access.sees_complication(False, c, in_view.values()):
            rows.append((modifier_of(c), audience_of(c, in_view), scope_of(c)))
    places = order(state, is_gm=False) if state.table.in_combat else []
    gms_turn = not any(place.combatant.has_turn for place in places)
    return {"rows": rows, "places": places, "gms_turn": gms_turn}
