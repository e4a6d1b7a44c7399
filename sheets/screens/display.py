"""The table screen: what anyone in the room may see."""

from django.utils.safestring import SafeString, mark_safe

from sheets import access
from sheets.access import Viewer
from sheets.events.codec import of_kind
from sheets.events.rolls import Roll
from sheets.games.situation import modifier_of
from sheets.models import Change, Table
from sheets.screens import log, roster
from sheets.screens.complications import audience_of, everyone_but, scope_of
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.state import TableState

OLDER_ROLLS = 3


def entries(table: Table, viewer: Viewer) -> SafeString:
    """The log's first page and the last few rolls before it, since a TV cannot ask for more."""
    latest = log.readable(table, viewer).order_by("-number")
    page = list(latest[: log.PAGE])
    if len(page) == log.PAGE:
        earlier = log.logged(table, before=page[-1].number).order_by("-number")
        page += earlier.filter(of_kind(Roll), access.results_for(viewer))[:OLDER_ROLLS]
    return mark_safe("".join(log.entry(event, access.sight(viewer, event), ()) for event in page))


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
    cast = [
        row for row in roster.rows(state, is_gm=False) if row.place or not state.table.in_combat
    ]
    gms_turn = state.table.in_combat and not any(row.has_turn for row in cast)
    return {"cast": cast, "rows": rows, "gms_turn": gms_turn}
