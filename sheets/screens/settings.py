"""The parts of Settings that others can change."""

from sheets.models import Change
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.state import TableState


@panel(Change.TABLE)
def way_back(panel: Panel, state: TableState) -> Context:
    return {}


@panel(Change.PARTY | Change.SEATS, per_role=True, per_seat=True)
def seats(panel: Panel, state: TableState) -> Context:
    """A player finds only their own."""
    shown = (seat for seat in state.seats.values() if panel.is_gm or seat.pk == panel.seat_id)
    return {"seats": list(shown)}


@panel(Change.TABLE)
def table_options(panel: Panel, state: TableState) -> Context:
    return {}
