"""The invite link. Opening it changes nothing, because chat apps open links to preview them."""

from collections import Counter

from django import forms
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from engine.names import name_key, same_name
from sheets import access, limits, tokens
from sheets.actions import knocks, tables
from sheets.actions.housekeeping import charge
from sheets.games.registry import game_of
from sheets.models import Seat
from sheets.models.fields import LineInput
from sheets.views.devices import device_label
from sheets.views.errors import lost
from sheets.views.ids import IdField
from sheets.views.middleware import Request, address_of, is_htmx
from sheets.views.responses import validated

DEAD_INVITE = "This invite is incomplete or was reset, or its table was deleted. Ask the GM for it."


class JoinForm(forms.Form):
    name = LineInput(label="Your name", max_length=limits.NAME_LENGTH)

    def __init__(self, request: Request) -> None:
        super().__init__(request.POST if request.method == "POST" else None)


def _players(seats: list[Seat]) -> list[tuple[Seat, int]]:
    """The seats that can be asked for, each with its place among those that share its name."""
    so_far = Counter[str]()
    players = []
    for seat in seats:
        if not seat.is_gm:
            so_far[name_key(seat.name)] += 1
            players.append((seat, so_far[name_key(seat.name)]))
    return players


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: Request, key: str, token: str) -> HttpResponse:
    table = tokens.INVITE.table(key, token)
    if table is None or request.method == "POST":
        charge(address_of(request), limits.JOINS_PER_ADDRESS)
    if table is None:
        return lost(request, 404, DEAD_INVITE)
    if access.seat_of(request.browser, key):
        return redirect(table)
    form = JoinForm(request)
    seats = list(table.seats.filter(removed=False).order_by("pk"))
    context = {"table": table, "game": game_of(table), "form": form, "token": token}
    if form.is_valid():
        name = form.cleaned_data["name"]
        namesakes = [seat for seat in seats if same_name(seat.name, name)]
        if not namesakes or "someone_else" in request.POST:
            tables.join(request.browser, table, name)
            return redirect(table)
        context |= {"players": _players(namesakes), "free_name": tables.free_name(table, name)}
        return render(request, "seats/namesake.html", context)
    # On a phone the keyboard would cover the seats of those who are coming back.
    players = _players(seats)
    form.fields["name"].widget.attrs["autofocus"] = bool(form.errors) or not players
    context["players"] = players
    return render(request, "join.html", context, status=422 if form.errors else 200)


class KnockForm(forms.Form):
    seat = IdField(required=False)
    """Without one, the request is withdrawn."""


@require_http_methods(["GET", "HEAD", "POST"])
def knock(request: Request, key: str, token: str) -> HttpResponse:
    """Ask for a seat, and wait. The waiting page fetches itself until there is an answer."""
    move_on = HttpResponseClientRedirect if is_htmx(request) else HttpResponseRedirect
    if seat := access.seat_of(request.browser, key):
        return move_on(seat.table.get_absolute_url())
    invite = reverse("join", args=[key, token])
    table = tokens.INVITE.table(key, token)
    if table is None or request.method == "POST":
        charge(address_of(request), limits.JOINS_PER_ADDRESS)
    if table is None:
        return move_on(invite)
    if request.method == "POST":
        if seat_id := validated(KnockForm(request.POST))["seat"]:
            knocks.knock(request.browser, table, seat_id, device_label(request))
        else:
            knocks.withdraw(request.browser, table)
        return redirect(request.path if seat_id else invite)
    own = table.knocks.filter(browser=request.browser).select_related("seat").first()
    if own is None:
        return move_on(invite)
    gms_here = table.seats.filter(is_gm=True, removed=False, presences__expires__gt=timezone.now())
    context = {
        "table": table,
        "game": game_of(table),
        "token": token,
        "knock": own,
        "gm_is_here": gms_here.exists(),
        "minutes": limits.KNOCK_LIFE.seconds // 60,
    }
    return render(request, "seats/answer.html" if is_htmx(request) else "seats/knock.html", context)
