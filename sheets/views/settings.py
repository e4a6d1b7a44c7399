"""A table's settings. A player finds only their own seat here."""

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from sheets import access, limits
from sheets.actions import tables
from sheets.models import Seat
from sheets.models.fields import LineInput, one_line
from sheets.screens.invite import invite_link, screen_link
from sheets.screens.state import TableState
from sheets.views.discord import status_of
from sheets.views.middleware import Request, tap
from sheets.views.responses import error_text, inline_error, no_content


@require_safe
def settings(request: Request, seat: Seat) -> HttpResponse:
    state = TableState(seat.table)
    context: dict[str, object] = {"table": seat.table, "game": state.game, "me": seat}
    if seat.is_gm:
        context |= {"seats": state.seats.values(), "invite": invite_link(seat.table, request)}
        context |= {"screen": screen_link(seat.table, request), **status_of(seat.table)}
    return render(request, "settings.html", {"seats": [seat]} | context)


class NameForm(forms.Form):
    name = LineInput(max_length=limits.NAME_LENGTH)


@require_POST
def rename(request: Request, seat: Seat) -> HttpResponse:
    access.require_gm(seat)
    form = NameForm(request.POST)
    if not form.is_valid():
        return inline_error("rename-error", error_text(form))
    tables.rename_table(tap(request, seat), form.cleaned_data["name"])
    return HttpResponseClientRefresh()


@require_POST
def real_dice(request: Request, seat: Seat) -> HttpResponse:
    tables.allow_real_dice(tap(request, seat), "allowed" in request.POST)
    return no_content()


@require_POST
def reset_invite(request: Request, seat: Seat) -> HttpResponse:
    tables.reset_invite(tap(request, seat))
    return HttpResponseClientRefresh()


@require_POST
def delete(request: Request, seat: Seat) -> HttpResponse:
    try:
        tables.delete_table(seat, one_line(request.POST.get("name", "")))
    except ValidationError as error:
        return inline_error("delete-error", " ".join(error.messages))
    return HttpResponseClientRedirect(reverse("home"))
