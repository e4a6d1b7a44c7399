"""Getting a character: picking a ready-made one, or creating one."""

from functools import cache

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from engine.dice import OS_RANDOMNESS
from sheets import access, limits
from sheets.access import Viewer
from sheets.actions.characters import add_character
from sheets.games.creation import Answers, CreationForm
from sheets.games.documents import NewCharacter, read_document
from sheets.games.files import TOO_LARGE
from sheets.games.ready_made import ready_made
from sheets.games.registry import AnyGame, game_of
from sheets.models import Character, Seat
from sheets.models.character import played_by
from sheets.views.middleware import Request, is_htmx, tap


def add(request: Request, seat: Seat, new: NewCharacter, numbered: bool = False) -> HttpResponse:
    """Add a character and open it, unless the GM is only stocking the party."""
    event = add_character(tap(request, seat), new, numbered)
    if seat.is_gm and "stock" in request.POST:
        return redirect(seat.table)
    return redirect("sheet", seat.table.key, event.character_id)


@require_http_methods(["GET", "HEAD", "POST"])
def pick(request: Request, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return pick_page(request, seat)
    game = game_of(seat.table)
    document = ready_made(game.slug).get(request.POST.get("name", ""))
    if document is None:
        raise ValidationError("There is no such ready-made character.")
    return add(request, seat, read_document(game, document), numbered=True)


def pick_page(request: Request, seat: Seat, status: int = 200, **messages: object) -> HttpResponse:
    game = game_of(seat.table)
    prepared = [] if seat.is_gm else game.characters(seat.table_id).filter(seat=None, is_npc=False)
    retired = seat.table.characters.filter(retired=True).order_by("-pk")
    context = {
        "table": seat.table,
        "seat": seat,
        "game": game,
        "own": played_by(seat),
        "prepared": [(character, game.describe(character)) for character in prepared],
        "ready_made": _on_offer(game),
        "elsewhere": access.characters_elsewhere(request.browser, seat).select_related("table"),
        "retired": [character for character in retired if Viewer.at(seat).plays(character)],
        "max_bytes": limits.FILE_BYTES,
        "too_large": TOO_LARGE,
    }
    return render(request, "pick.html", context | messages, status=status)


@cache
def _on_offer(game: AnyGame) -> list[tuple[Character, str]]:
    characters = (
        read_document(game, document).character for document in ready_made(game.slug).values()
    )
    return [(character, game.describe(character)) for character in characters]


@require_http_methods(["GET", "HEAD", "POST"])
def create(request: Request, seat: Seat) -> HttpResponse:
    """The creation form. A post from htmx only asks for its choices and hints again."""
    game = game_of(seat.table)
    answers: Answers = request.POST.dict()
    typed = {name: request.GET.get(name, answers.get(name, "")) for name in ("name", "concept")}
    if "surprise" in request.GET:
        answers = game.creation_form.surprise(OS_RANDOMNESS)
        answers |= {name: value for name, value in typed.items() if value}
    submitted = request.method == "POST" and not is_htmx(request)
    form = game.creation_form(answers)
    form.fields["name"].required = submitted
    new = _validated(game, form)
    if submitted and new:
        return add(request, seat, new)
    context = {
        "table": seat.table,
        "seat": seat,
        "game": game,
        "form": form,
        "typed": typed,
        "hints": game.hints(new.character, new.entries) if new else None,
    }
    template = "create/choices.html" if is_htmx(request) else "create.html"
    return render(request, template, context, status=422 if form.errors else 200)


def _validated(game: AnyGame, form: CreationForm) -> NewCharacter | None:
    if not form.is_valid():
        return None
    document = form.document()
    try:
        return read_document(game, document | {"name": document["name"] or "Unnamed"})
    except ValidationError as error:
        form.add_error(None, error)
        return None
