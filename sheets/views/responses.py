"""What views answer a tap with."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.utils.html import escape
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from sheets.access import Viewer
from sheets.models import Event, Seat
from sheets.screens.panels import Panel, PanelKind, swap
from sheets.screens.screen import Screen
from sheets.screens.state import TableState


def following(seat: Seat, screen_name: str = "plain") -> dict[str, Any]:
    """The context of a page that is about no one character, with what its stream needs."""
    return Screen(screen_name, Viewer.at(seat)).context(TableState(seat.table)) | {"seat": seat}


def changed_panels(event: Event, screen_name: str, *more: str) -> HttpResponse:
    """The panels of a screen that an event changed, so that a tap shows without the stream."""
    drawn = []
    if event.changes:
        state = TableState(event.table)
        screen = Screen(screen_name, Viewer.at(event.seat), event.character_id or 0)
        if not screen.is_open_to_viewer(state):
            return no_content()  # A tap sent again, after the character changed hands.
        drawn = [
            p.update(state) for p in screen.panels if p.shows(event.changes, event.character_id)
        ]
    return HttpResponse("".join([*drawn, *more]))


def one_panel(kind: PanelKind, event: Event) -> HttpResponse:
    """A panel of the seat's own, as an event has left it."""
    return HttpResponse(Panel(kind, seat_id=event.seat_id).update(TableState(event.table)))


def inline_error(element_id: str, message: str, status: int = 422) -> HttpResponse:
    """A message in the place that a form keeps for it."""
    return HttpResponse(swap(element_id, escape(message), "innerHTML"), status=status)


def no_content() -> HttpResponse:
    """For a change that the whole table sees. The stream brings it."""
    return HttpResponse(status=204)


def error_text(*bound: forms.BaseForm, labelled: bool = False) -> str:
    return " ".join(
        f"{form[name].label}: {error}" if labelled else str(error)
        for form in bound
        for name, errors in form.errors.items()
        for error in errors
    )


def validated(form: forms.BaseForm) -> dict[str, Any]:
    """The values of a form that has no place of its own for errors."""
    if not form.is_valid():
        raise ValidationError(error_text(form))
    return form.cleaned_data


def attachment(name: str, ending: str) -> dict[str, str]:
    """The header that saves an answer as a file, named after something that a person typed."""
    stem = slugify(name, allow_unicode=True) or "sixfold"
    return {"Content-Disposition": content_disposition_header(True, f"{stem}.{ending}") or ""}
