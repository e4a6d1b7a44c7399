"""Carrying a character: export, and import or copy through a preview."""

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from sheets import access
from sheets.games.documents import NewCharacter
from sheets.games.files import read_file, write_file
from sheets.games.registry import game_of
from sheets.models import Seat
from sheets.screens.picker import Preview
from sheets.views.characters import add, pick_page
from sheets.views.middleware import Request
from sheets.views.responses import attachment, following


@require_safe
def export(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    game = game_of(seat.table)
    character = access.playable(seat, game.character(seat.table_id, character_id))
    headers = attachment(character.name, "json")
    return HttpResponse(
        write_file(game, character), "application/json; charset=utf-8", headers=headers
    )


@require_http_methods(["GET", "HEAD", "POST"])
def import_file(request: Request, seat: Seat) -> HttpResponse:
    """A file gets a preview, and the preview's own form adds the character."""
    if request.method != "POST":
        return redirect("pick", seat.table.key)
    upload, previewed = request.FILES.get("file"), request.POST.get("previewed")
    try:
        if not (upload or previewed):
            raise ValidationError("Choose a character file first.")
        new = read_file(game_of(seat.table), upload.read() if upload else str(previewed).encode())
    except ValidationError as error:
        return pick_page(request, seat, 422, file_errors=error.messages)
    return _preview(request, seat, new) if upload else add(request, seat, new)


@require_safe
def copy(request: Request, seat: Seat, original_id: int) -> HttpResponse:
    """Preview a character that this browser plays at another table."""
    game = game_of(seat.table)
    theirs = access.characters_elsewhere(request.browser, seat)
    original = get_object_or_404(game.model, pk=original_id, pk__in=theirs)
    new = read_file(game, write_file(game, original))
    return _preview(request, seat, new, is_npc=original.is_npc and seat.is_gm)


def _preview(request: Request, seat: Seat, new: NewCharacter, is_npc: bool = False) -> HttpResponse:
    game = game_of(seat.table)
    context = following(seat) | {
        "is_npc": is_npc,
        "character": new.character,
        "preview": Preview.of_unsaved(game, new),
        "unknown": new.unknown,
        # A browser posts each line end as two bytes, which could take a full sheet past the limit.
        "previewed": write_file(game, new.character, new.entries).decode().replace("\n", ""),
    }
    return render(request, "import.html", context)
