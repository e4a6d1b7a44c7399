"""A character's sheet: looking at it, and marking what changes in play."""

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from sheets.access import Viewer
from sheets.actions import tracking
from sheets.models import Seat
from sheets.models.fields import WholeNumber, plain_numbers
from sheets.screens.panels import Context
from sheets.screens.previously import session_to_offer
from sheets.screens.screen import Screen
from sheets.screens.state import TableState
from sheets.views.complications import ComplicationForm
from sheets.views.middleware import Request, tap
from sheets.views.responses import changed_panels, validated


def character_page(screen: str, seat: Seat, character_id: int) -> Context:
    state = TableState(seat.table)
    character = state.playable(seat, character_id)
    context = Screen(screen, Viewer.at(seat), character_id).context(state)
    return context | {"character": character}


@require_safe
def sheet(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    is_solo = seat.table.is_solo
    context = character_page("solo" if is_solo else "sheet", seat, character_id)
    context["offered_session"] = session_to_offer(seat)
    if is_solo:
        context["form"] = ComplicationForm(TableState(seat.table))
    return render(request, "solo/sheet.html" if is_solo else "sheet.html", context)


class TrackForm(forms.Form):
    tracker = forms.CharField()
    step = WholeNumber(required=False)
    to = WholeNumber(required=False)

    def __init__(self, sent: QueryDict) -> None:
        """Typed as "+2", a value is a step."""
        typed = plain_numbers(sent.get("to", "")).replace(" ", "")
        read = {"step": typed, "to": ""} if typed.startswith("+") else {"to": typed}
        super().__init__(sent.dict() | read)


@require_POST
def track(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    asked = validated(TrackForm(request.POST))
    event = tracking.track(
        tap(request, seat), character_id, asked["tracker"], asked["step"] or 0, asked["to"]
    )
    return changed_panels(event, "sheet")
