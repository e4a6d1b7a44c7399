"""The parts of Settings that others can change, and requests for a seat."""

from collections import defaultdict

from sheets import limits
from sheets.models import Change, Device, Seat, Table
from sheets.models.character import unclaimed
from sheets.models.knock import waiting_at
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.state import TableState


@panel(Change.TABLE)
def way_back(panel: Panel, state: TableState) -> Context:
    return {}


def _names_by_seat(table: Table) -> dict[int, list[str]]:
    names = defaultdict(list)
    played = table.characters.filter(retired=False).exclude(seat=None).order_by("pk")
    for seat_id, name in played.values_list("seat_id", "name"):
        names[seat_id].append(name)
    return names


def _removed(table: Table) -> list[tuple[Seat, list[str]]]:
    """Removed seats, each with the characters that undoing that would give back."""
    free = dict(unclaimed(table).filter(retired=False).values_list("pk", "name"))
    removed = table.seats.filter(removed=True).order_by("-pk")[: limits.SEATS]
    return [(seat, [free[pk] for pk in seat.played if pk in free]) for seat in removed]


@panel(Change.PARTY | Change.SEATS | Change.PRESENCE, per_role=True, per_seat=True)
def seats(panel: Panel, state: TableState) -> Context:
    """A player finds only their own."""
    shown = [seat for seat in state.seats.values() if panel.is_gm or seat.pk == panel.seat_id]
    names, devices = _names_by_seat(state.table), defaultdict(list)
    for device in Device.objects.filter(seat__in=shown).order_by("pk"):
        devices[device.seat_id].append(device)
    return {
        "seats": [(seat, names[seat.pk], devices[seat.pk]) for seat in shown],
        "present": state.present_with(panel.seat_id),
        "removed": _removed(state.table) if panel.is_gm else [],
    }


@panel(Change.KNOCKS | Change.PRESENCE)
def knocks(panel: Panel, state: TableState) -> Context:
    """Who asks to be let back in. Every page of a GM's has it, and nobody else's."""
    waiting = list(waiting_at(state.table).select_related("seat").order_by("pk"))
    if not waiting:
        return {}
    names = _names_by_seat(state.table)
    return {"knocks": [(k, names[k.seat_id]) for k in waiting], "present": state.present}


@panel(Change.TABLE)
def table_options(panel: Panel, state: TableState) -> Context:
    return {}
