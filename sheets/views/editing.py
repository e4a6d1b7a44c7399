"""Edit mode."""

from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from sheets.access import Viewer
from sheets.actions import editing
from sheets.events.codec import payload_of
from sheets.events.silent import EntryRemoved
from sheets.games.parts import Part
from sheets.games.registry import game_of
from sheets.models import Event, Seat
from sheets.screens.editor import saved_field
from sheets.screens.panels import swap
from sheets.views.fields import answer_save, read_save, refuse_save
from sheets.views.middleware import Request, tap
from sheets.views.responses import changed_panels, inline_error, no_content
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
    base = reverse("edit", args=[seat.table.key, character_id])
    saved = saved_field(base, found, entry_id, field)
    save = read_save(request, saved)
    try:
        event = editing.edit_field(tap(request, seat), character_id, found, entry_id, field, save)
    except ValidationError as error:
        return refuse_save(saved, error)
    character = game_of(seat.table).character(seat.table_id, character_id)
    if character is None or not Viewer.at(seat).plays(character):
        return no_content()  # A tap sent again, after the character changed hands.
    stored = getattr(editing.find_entry(found, character, entry_id), field)
    offer = _offer_to_restore(event, found, entry_id)
    return answer_save(saved, save, event, stored, offer and swap("toast", offer, "innerHTML"))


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
