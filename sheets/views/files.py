"""Carrying a character: export, and import or copy through a preview."""

from collections.abc import Callable

from csp.constants import SELF
from csp.decorators import csp_update
from django.core.exceptions import ValidationError
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from sheets import access
from sheets.games.documents import NewCharacter
from sheets.games.files import data_address, read_file, write_file
from sheets.games.registry import AnyGame, game_of
from sheets.models import Character, Seat
from sheets.models.picture import portrait_of
from sheets.screens.faces import face
from sheets.screens.picker import Preview
from sheets.screens.portraits import Portrait
from sheets.views.characters import add, pick_page
from sheets.views.middleware import Request
from sheets.views.responses import attachment, following

UNSAVED = "new"
"""Stands for the id of the character in a preview."""
View = Callable[..., HttpResponseBase]
shows_unsaved_portrait: Callable[[View], View] = csp_update({"img-src": [SELF, "data:"]})


def _file_of(game: AnyGame, character: Character) -> bytes:
    return write_file(game, character, portrait=portrait_of(character))


@require_safe
def export(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    game = game_of(seat.table)
    character = access.playable(seat, game.character(seat.table_id, character_id))
    headers = attachment(character.name, "json")
    return HttpResponse(
        _file_of(game, character), "application/json; charset=utf-8", headers=headers
    )


@require_http_methods(["GET", "HEAD", "POST"])
@shows_unsaved_portrait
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
@shows_unsaved_portrait
def copy(request: Request, seat: Seat, original_id: int) -> HttpResponse:
    """Preview a character that this browser plays at another table."""
    original, new = _copy_of(request, seat, original_id)
    return _preview(request, seat, new, is_npc=original.is_npc and seat.runs_a_game)


@require_POST
def bring(request: Request, seat: Seat, original_id: int) -> HttpResponse:
    """Play a copy of such a character, without the preview."""
    _, new = _copy_of(request, seat, original_id)
    return add(request, seat, new, numbered=True)


def _copy_of(request: Request, seat: Seat, original_id: int) -> tuple[Character, NewCharacter]:
    game = game_of(seat.table)
    theirs = access.characters_elsewhere(request.browser, seat)
    original = get_object_or_404(game.model, pk=original_id, pk__in=theirs)
    return original, read_file(game, _file_of(game, original))


def _preview(request: Request, seat: Seat, new: NewCharacter, is_npc: bool = False) -> HttpResponse:
    game = game_of(seat.table)
    content = write_file(game, new.character, new.entries, new.portrait)
    context = following(seat) | {
        "is_npc": is_npc,
        "face": face(game.slug, new.character.name, is_npc, UNSAVED),
        "portraits": new.portrait and [Portrait(UNSAVED, is_npc, data_address(new.portrait))],
        "character": new.character,
        "preview": Preview.of_unsaved(game, new),
        "unknown": new.unknown,
        # A browser posts each line end as two bytes, which could take a full sheet past the limit.
        "previewed": content.decode().replace("\n", ""),
    }
    return render(request, "import.html", context)
