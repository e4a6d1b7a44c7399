"""Getting a character: picking a ready-made one, or creating one."""

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from engine.dice import OS_RANDOMNESS
from sheets.actions.characters import add_character
from sheets.games.creation import CreationForm
from sheets.games.documents import Draft, draft
from sheets.games.ready_made import ready_made
from sheets.games.registry import AnyGame, game_of
from sheets.models import Seat
from sheets.views.door import Request, is_htmx, tap


def add(request: Request, seat: Seat, new: Draft) -> HttpResponse:
    """Add a character and open it, unless the GM is only stocking the party."""
    event = add_character(tap(request, seat), new)
    if seat.is_gm and "stock" in request.POST:
        return redirect(seat.table)
    return redirect("sheet", seat.table.key, event.character_id)


@require_http_methods(["GET", "HEAD", "POST"])
def pick(request: Request, seat: Seat) -> HttpResponse:
    game = game_of(seat.table)
    documents = ready_made(game.slug)
    if request.method == "POST":
        name = request.POST.get("name", "")
        if name not in documents:
            raise ValidationError("There is no such ready-made character.")
        return add(request, seat, draft(game, documents[name]))
    offers = [
        (d["name"], d["concept"], game.describe(draft(game, d).character))
        for d in documents.values()
    ]
    context = {"table": seat.table, "seat": seat, "game": game, "offers": offers}
    return render(request, "pick.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def create(request: Request, seat: Seat) -> HttpResponse:
    """The creation form. A post from htmx only asks for its choices and hints again."""
    game = game_of(seat.table)
    surprised = "surprise" in request.GET
    answers = game.creation_form.surprise(OS_RANDOMNESS) if surprised else request.POST.dict()
    submitted = request.method == "POST" and not is_htmx(request)
    form = game.creation_form(answers)
    form.fields["name"].required = submitted
    new = _drafted(game, form)
    if submitted and new:
        return add(request, seat, new)
    context = {
        "table": seat.table,
        "seat": seat,
        "game": game,
        "form": form,
        "hints": game.hints(new.character, new.entries) if new else None,
    }
    template = "create/choices.html" if is_htmx(request) else "create.html"
    return render(request, template, context, status=422 if form.errors else 200)


def _drafted(game: AnyGame, form: CreationForm) -> Draft | None:
    if not form.is_valid():
        return None
    document = form.document()
    try:
        return draft(game, document | {"name": document["name"] or "Unnamed"})
    except ValidationError as error:
        form.add_error(None, error)
        return None
