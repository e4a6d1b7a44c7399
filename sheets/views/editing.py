"""Edit mode."""

from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from sheets.actions import editing
from sheets.events.codec import payload_of
from sheets.events.silent import EntryRemoved
from sheets.games.parts import Part
from sheets.games.registry import game_of
from sheets.models import Event, Seat
from sheets.screens.editor import field_id
from sheets.screens.panels import swap
from sheets.views.middleware import Request, tap
from sheets.views.responses import changed_panels, inline_error
from sheets.views.sheet import character_page


def _part(seat: Seat, key: str, open_ended: bool = False) -> Part:
    game = game_of(seat.table)
    for part in (game.basics, *game.parts):
        if part.key == key and (part.noun or not open_ended):
            return part
    raise Http404


@require_safe
def edit(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    context = character_page("edit", seat, character_id)
    if context["character"].flat_rating is not None:
        return redirect("change-npc", seat.table.key, character_id)
    return render(request, "edit.html", context)


@require_POST
def save_field(
    request: Request, seat: Seat, character_id: int, part: str, entry_id: int, field: str
) -> HttpResponse:
    found = _part(seat, part)
    if field not in found.editable:
        raise Http404
    typed = found.form.base_fields[field].widget.value_from_datadict(request.POST, {}, field)
    place = f"{field_id(found, entry_id, field)}-status"

    def status(**context: object) -> str:
        return swap(place, render_to_string("editor/status.html", context), "innerMorph")

    try:
        was = request.POST.get("was")
        event = editing.edit_field(
            tap(request, seat), character_id, found, entry_id, field, typed, was
        )
    except ValidationError as error:
        return HttpResponse(status(errors=error.messages), status=422)
    except editing.Conflict as conflict:
        return HttpResponse(status(conflict=conflict), status=409)
    offer = _offer_to_restore(event, found, entry_id)
    return changed_panels(event, "edit", status(), offer and swap("toast", offer, "innerHTML"))


@require_POST
def add_entry(request: Request, seat: Seat, character_id: int, part: str) -> HttpResponse:
    found = _part(seat, part, open_ended=True)
    answers = {name: request.POST.get(name, "") for name in found.asks}
    answers |= found.presets.get(request.POST.get("preset", ""), {})
    try:
        event = editing.add_entry(tap(request, seat), character_id, found, answers)
    except ValidationError as error:
        return inline_error(f"new-{part}-error", " ".join(error.messages))
    return changed_panels(event, "edit", swap(f"new-{part}-error", "", "innerHTML"))


@require_POST
def remove_entry(
    request: Request, seat: Seat, character_id: int, part: str, entry_id: int
) -> HttpResponse:
    """Remove an entry and offer to undo that, or with `restore` put it back."""
    found, removed = _part(seat, part, open_ended=True), "restore" not in request.POST
    event = editing.set_removed(tap(request, seat), character_id, found, entry_id, removed)
    offer = _offer_to_restore(event, found, entry_id)
    return changed_panels(event, "edit", swap("toast", offer, "innerHTML"))


def _offer_to_restore(event: Event, part: Part, entry_id: int) -> str:
    removed = payload_of(event)
    if not isinstance(removed, EntryRemoved):
        return ""
    url = reverse("remove-entry", args=[event.table.key, event.character_id, part.key, entry_id])
    return render_to_string("editor/undo.html", {"name": removed.name, "url": url})
