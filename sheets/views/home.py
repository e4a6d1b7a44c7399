"""The home page: this browser's characters and tables, starting either, and the demos."""

from django import forms
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from sheets import access, limits
from sheets.actions import deletion
from sheets.actions.housekeeping import charge
from sheets.actions.tables import start_demo, start_sheet, start_table
from sheets.games.registry import GAMES
from sheets.models import Seat
from sheets.models.fields import LineInput, options
from sheets.screens.example import example_of
from sheets.screens.own_characters import gallery
from sheets.views.ids import game_named
from sheets.views.middleware import Request, address_of, tap_key
from sheets.views.tunnelled import is_tunnelled


class PassphraseForm(forms.Form):
    passphrase = LineInput(widget=forms.PasswordInput, help_text="Ask whoever runs this server.")

    def __init__(self, answers: QueryDict | None) -> None:
        super().__init__(answers)
        if not settings.PASSPHRASE:
            del self.fields["passphrase"]

    def clean_passphrase(self) -> None:
        if not constant_time_compare(self.cleaned_data["passphrase"], settings.PASSPHRASE):
            raise forms.ValidationError("That is not this server’s passphrase.")


class TableForm(PassphraseForm):
    table_name = LineInput(max_length=limits.NAME_LENGTH)
    name = LineInput(label="Your name", max_length=limits.NAME_LENGTH)
    game = forms.ChoiceField(choices=options(GAMES), initial=next(iter(GAMES)))


def _may_start(request: Request) -> bool:
    """Whether this browser may start tables, demos and sheets of its own, given any passphrase."""
    return bool(settings.PASSPHRASE) or not is_tunnelled(request)


def _admit_start(request: Request) -> None:
    if not _may_start(request):
        raise PermissionDenied(
            "Only the computer that runs this server can start tables and sheets. "
            "To join a table, ask its GM for the invite."
        )
    charge(address_of(request), limits.TABLES_PER_ADDRESS)


@require_http_methods(["GET", "HEAD", "POST"])
def home(request: Request) -> HttpResponse:
    form = TableForm(request.POST if request.method == "POST" else None)
    if form.is_bound:
        _admit_start(request)
    if form.is_valid():
        answers = form.cleaned_data
        game = GAMES[answers["game"]]
        seat = start_table(
            request.browser, tap_key(request), answers["table_name"], game, answers["name"]
        )
        return redirect(seat.table)
    if form.errors:  # On a phone the form is below the first screen.
        form.fields[next(iter(form.errors))].widget.attrs["autofocus"] = True
    seats = Seat.objects.filter(
        devices__browser=request.browser, removed=False, table__deleted_at=None
    )
    mine = seats.filter(table__is_demo=False, table__is_solo=False).select_related("table")
    context = {
        "form": form,
        "may_start": _may_start(request),
        "games": GAMES.values(),
        "examples": [(game, example_of(game)) for game in GAMES.values()],
        "seats": [(seat, GAMES[seat.table.game]) for seat in mine.order_by("-pk")],
        "deleted": access.seats_to_bring_back(request.browser).order_by("-table__deleted_at"),
        "gallery": gallery(access.characters_played(request.browser)),
    }
    return render(request, "home.html", context, status=422 if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def make(request: Request, game: str) -> HttpResponse:
    """Start a sheet of one's own. The page is seen only where a passphrase is needed."""
    rules = game_named(game)
    form = PassphraseForm(request.POST if request.method == "POST" else None)
    if form.is_bound:
        _admit_start(request)
    if form.is_valid():
        return redirect("pick", start_sheet(request.browser, tap_key(request), rules).table.key)
    context = {"form": form, "game": rules}
    return render(request, "solo/make.html", context, status=422 if form.errors else 200)


@require_POST
def demo(request: Request, game: str) -> HttpResponse:
    rules = game_named(game)
    if settings.PASSPHRASE:
        raise PermissionDenied("This server keeps its tables, demos too, behind a passphrase.")
    _admit_start(request)
    seat = start_demo(request.browser, tap_key(request), rules)
    return redirect("side-by-side", seat.table.key)


@require_POST
def bring_back(request: Request, key: str) -> HttpResponse:
    return redirect(deletion.bring_back(request.browser, key))


@require_safe
def health(request: Request) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", "text/plain")
