"""Getting a character: picking a ready-made one, or creating one."""

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from engine.dice import OS_RANDOMNESS
from sheets import access, limits
from sheets.actions.characters import Role, add_character, take_ready_made
from sheets.games.creation import Answers, CreationForm
from sheets.games.documents import NewCharacter, read_document
from sheets.games.files import TOO_LARGE
from sheets.games.ready_made import ready_made
from sheets.games.registry import AnyGame, game_of
from sheets.models import Seat
from sheets.models.character import played_by
from sheets.screens.own_characters import gallery
from sheets.views.ids import IdField
from sheets.views.middleware import Request, is_htmx, tap
from sheets.views.responses import following, validated


class SwapForm(forms.Form):
    instead_of = IdField(required=False)


def swapped_out(request: Request) -> int | None:
    """The character that a player gives back for the one that they are choosing."""
    chosen: int | None = validated(SwapForm(request.POST))["instead_of"]
    return chosen


def _role(request: Request) -> Role:
    """Each has a button of its name."""
    return next((role for role in Role if role.value in request.POST), Role.OWN)


def add(request: Request, seat: Seat, new: NewCharacter, numbered: bool = False) -> HttpResponse:
    """Add a character, and open it if it is this seat's own."""
    event = add_character(tap(request, seat), new, numbered=numbered, role=_role(request))
    if _role(request) is Role.OWN:
        return redirect("sheet", seat.table.key, event.character_id)
    return redirect(seat.table)


@require_http_methods(["GET", "HEAD", "POST"])
def pick(request: Request, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return pick_page(request, seat)
    game = game_of(seat.table)
    document = ready_made(game.slug).get(request.POST.get("name", ""))
    if document is None:
        raise ValidationError("There is no such ready-made character.")
    new = read_document(game, document)
    if _role(request) is not Role.OWN or "free" not in request.POST:
        return add(request, seat, new, numbered=True)
    event = take_ready_made(tap(request, seat), new, swapped_out(request))
    return redirect("sheet", seat.table.key, event.character_id)


def _already_made(request: Request, seat: Seat) -> HttpResponse | None:
    """Stands in for the choices once a sheet of one's own has its character."""
    if seat.table.is_solo and (character := played_by(seat).first()):
        return render(request, "solo/made.html", following(seat) | {"character": character})
    return None


def pick_page(request: Request, seat: Seat, status: int = 200, **messages: object) -> HttpResponse:
    if made := _already_made(request, seat):
        return made
    elsewhere = access.characters_elsewhere(request.browser, seat)
    to_bring = elsewhere.none() if seat.table.is_solo else elsewhere.filter(table__is_solo=True)
    context = following(seat, "pick") | {
        "gallery": gallery(to_bring),
        "played": set(played_by(seat).values_list("name", flat=True)),
        "elsewhere": elsewhere.exclude(pk__in=to_bring).select_related("table"),
        "max_bytes": limits.FILE_WITH_PORTRAIT_BYTES,
        "too_large": TOO_LARGE,
    }
    return render(request, "pick.html", context | messages, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
def create(request: Request, seat: Seat) -> HttpResponse:
    """The creation form. A post from htmx only asks for its choices and hints again."""
    if request.method != "POST" and (made := _already_made(request, seat)):
        return made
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
    context = following(seat) | {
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
