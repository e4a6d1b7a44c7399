"""Who is on stage, and what the GM does to many characters at once."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from sheets import access
from sheets.actions import stage
from sheets.games.registry import game_of
from sheets.models import Seat
from sheets.screens import roster
from sheets.screens.state import TableState
from sheets.views.ids import IdsField
from sheets.views.middleware import Request, tap
from sheets.views.responses import no_content, validated


class BandForm(forms.Form):
    """A tap on a band's row names one of its members in the address, and the rest here."""

    band = IdsField()


def _band(request: Request, character_id: int) -> list[int]:
    return [character_id, *validated(BandForm(request.POST))["band"]]


@require_safe
def member(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    """One character's health, and what the GM can do with them."""
    access.require_gm(seat)
    state = TableState(seat.table)
    context = roster.member_card(state.playable(seat, character_id), state)
    return render(request, "roster/member.html", context)


@require_safe
def off_stage_list(request: Request, seat: Seat) -> HttpResponse:
    access.require_gm(seat)
    rows = roster.bands(seat.table.characters.filter(off_stage=True, retired=False))
    context = {"table": seat.table, "game": game_of(seat.table), "rows": rows}
    return render(request, "roster/off_stage.html", context)


@require_POST
def hide(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    """Keep an NPC hidden, or with `show` bring it into view."""
    stage.set_hidden(tap(request, seat), _band(request, character_id), "show" not in request.POST)
    return no_content()


@require_POST
def off_stage(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    """Send an NPC off stage, or with `back` bring it on, hidden."""
    stage.set_off_stage(
        tap(request, seat), _band(request, character_id), "back" not in request.POST
    )
    return no_content()


@require_POST
def sit_out(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    """Mark a character as sitting out, or with `back` as playing again."""
    stage.set_sitting_out(tap(request, seat), character_id, "back" not in request.POST)
    return no_content()


@require_POST
def clear_fallen(request: Request, seat: Seat) -> HttpResponse:
    stage.clear_fallen(tap(request, seat))
    return no_content()


@require_POST
def heal_party(request: Request, seat: Seat) -> HttpResponse:
    stage.heal_party(tap(request, seat))
    return no_content()
