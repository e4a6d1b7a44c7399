"""The dialog in which experience is spent."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from sheets import access
from sheets.actions import growth
from sheets.actions.editing import find_entry
from sheets.games.growth import Asset, growing_parts
from sheets.games.parts import Part
from sheets.games.registry import game_of
from sheets.models import Character, Seat
from sheets.models.character import MAX_EXPERIENCE
from sheets.models.fields import WholeNumber
from sheets.screens.ledger import ledger
from sheets.views.middleware import Request, tap
from sheets.views.responses import changed_panels, error_text, inline_error

ERROR = "purchase-error"


class PriceForm(forms.Form):
    price = WholeNumber(min_value=0, max_value=MAX_EXPERIENCE)


class RaiseForm(PriceForm):
    seen = forms.IntegerField(widget=forms.HiddenInput)


def _character(seat: Seat, character_id: int) -> Character:
    return access.playable(seat, game_of(seat.table).character(seat.table_id, character_id))


def _part(seat: Seat, key: str) -> Part:
    for part in growing_parts(game_of(seat.table)):
        if part.key == key:
            return part
    raise Http404


def _draw(
    request: Request, seat: Seat, template: str, character: Character, **more: Any
) -> HttpResponse:
    context = {"table": seat.table, "game": game_of(seat.table), "character": character}
    return render(request, f"growth/{template}.html", context | more | {"address": request.path})


@require_safe
def experience(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    """What can be bought, and the ledger."""
    game, character = game_of(seat.table), _character(seat, character_id)
    sections = [
        (
            part,
            [Asset(game, character, part, row) for row in part.rows(character)],
            game.price(character, part, 1),
        )
        for part in growing_parts(game)
    ]
    lines = ledger(character, access.Viewer.at(seat))
    return _draw(request, seat, "overview", character, sections=sections, ledger=lines)


@require_http_methods(["GET", "HEAD", "POST"])
def raise_rating(
    request: Request, seat: Seat, character_id: int, part: str, entry_id: int
) -> HttpResponse:
    character, found = _character(seat, character_id), _part(seat, part)
    if found.is_power:
        raise Http404
    if request.method != "POST":
        asset = Asset(game_of(seat.table), character, found, find_entry(found, character, entry_id))
        offer = RaiseForm(initial={"price": asset.price, "seen": asset.rating}, auto_id="buy-%s")
        return _draw(request, seat, "offer", character, asset=asset, form=offer)
    form = RaiseForm(request.POST)
    if not form.is_valid():
        return inline_error(ERROR, error_text(form, labelled=True))
    seen, price = form.cleaned_data["seen"], form.cleaned_data["price"]
    event = growth.raise_rating(tap(request, seat), character_id, found, entry_id, seen, price)
    return changed_panels(event, "sheet")


@require_http_methods(["GET", "HEAD", "POST"])
def buy_entry(request: Request, seat: Seat, character_id: int, part: str) -> HttpResponse:
    """A power comes with its dice. Anything else starts at its first dot."""
    character, found = _character(seat, character_id), _part(seat, part)
    if not found.noun:
        raise Http404
    asked = [name for name in found.editable if found.is_power or name != found.rated]
    if request.method != "POST":
        price = game_of(seat.table).price(character, found, 1)
        offer, entry = (
            PriceForm(initial={"price": price}, auto_id="buy-%s"),
            found.form(auto_id="buy-%s"),
        )
        fields = [entry[name] for name in asked]
        return _draw(request, seat, "offer", character, part=found, fields=fields, form=offer)
    form = PriceForm(request.POST)
    if not form.is_valid():
        return inline_error(ERROR, error_text(form, labelled=True))
    answers = {name: request.POST[name] for name in asked if name in request.POST}
    try:
        event = growth.buy_entry(
            tap(request, seat), character_id, found, answers, form.cleaned_data["price"]
        )
    except ValidationError as error:
        return inline_error(ERROR, " ".join(error.messages))
    return changed_panels(event, "sheet")
