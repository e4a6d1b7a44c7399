"""A table's own address: the GM's screen for a GM, and the way to their sheet for a player."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from sheets import access
from sheets.access import Viewer
from sheets.models import Seat
from sheets.models.character import played_by
from sheets.screens.invite import invite_link
from sheets.screens.previously import session_to_offer
from sheets.screens.screen import Screen
from sheets.screens.state import TableState
from sheets.views.complications import ComplicationForm
from sheets.views.middleware import Request


@require_safe
def table(request: Request, seat: Seat) -> HttpResponse:
    if not seat.runs_a_game:
        own = played_by(seat).last()
        return (
            redirect("sheet", seat.table.key, own.pk) if own else redirect("pick", seat.table.key)
        )
    state = TableState(seat.table)
    if seat.table.is_demo and state.characters:
        return redirect("side-by-side", seat.table.key)
    context = Screen("gm", Viewer.at(seat)).context(state) | {
        "form": ComplicationForm(state),
        "npc_form": state.game.npc_form(auto_id="npc-%s"),
        "invite": invite_link(seat.table, request),
        "offered_session": session_to_offer(seat),
        "alone": len(state.seats) == 1,
    }
    return render(request, "gm.html", context)


@require_safe
def side_by_side(request: Request, seat: Seat) -> HttpResponse:
    """The demo: the GM's controls beside the first character's sheet."""
    access.require_gm(seat)
    state = TableState(seat.table)
    if seat.table.is_solo or not state.characters:
        return redirect(seat.table)
    context = Screen("demo", Viewer.at(seat), min(state.characters)).context(state)
    return render(request, "demo.html", context | {"form": ComplicationForm(state)})
