"""The invite link. Opening it changes nothing, because chat apps open links to preview them."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from sheets import access, limits, tokens
from sheets.actions import tables
from sheets.actions.housekeeping import charge
from sheets.games.registry import game_of
from sheets.models.fields import LineInput
from sheets.views.errors import problem
from sheets.views.middleware import Request, address_of


class JoinForm(forms.Form):
    name = LineInput(label="Your name", max_length=limits.NAME_LENGTH)

    def __init__(self, request: Request) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.fields["name"].widget.attrs["autofocus"] = True


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: Request, key: str, token: str) -> HttpResponse:
    table = tokens.INVITE.table(key, token)
    if table is None or request.method == "POST":
        charge(address_of(request), limits.JOINS_PER_ADDRESS)
    if table is None:
        return problem(request, 404, "This invite is incomplete or was reset. Ask the GM for it.")
    if access.seat_of(request.browser, key):
        return redirect(table)
    form = JoinForm(request)
    if form.is_valid():
        tables.join(request.browser, table, form.cleaned_data["name"])
        return redirect(table)
    context = {"table": table, "game": game_of(table), "form": form}
    return render(request, "join.html", context, status=422 if form.errors else 200)
