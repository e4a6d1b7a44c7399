"""Making and changing NPCs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from sheets import access, limits
from sheets.actions import npcs
from sheets.games.inputs import Stat
from sheets.games.npcs import NpcForm
from sheets.games.registry import game_of
from sheets.models import Character, Seat
from sheets.screens.roster import notes_field
from sheets.screens.state import TableState
from sheets.views.middleware import Request, tap
from sheets.views.responses import error_text, inline_error, no_content
from sheets.views.sheet import character_page


class CountForm(forms.Form):
    count = Stat(1, 1, limits.NPCS_AT_ONCE, label="How many")


@require_POST
def add(request: Request, seat: Seat) -> HttpResponse:
    return add_from_form(request, seat, partial(npcs.add_npcs, tap(request, seat)))


def add_from_form(
    request: Request, seat: Seat, act: Callable[[NpcForm[Any], int], object]
) -> HttpResponse:
    access.require_gm(seat)
    form, many = game_of(seat.table).npc_form(request.POST), CountForm(request.POST)
    if not (form.is_valid() and many.is_valid()):
        return inline_error("npc-error", error_text(form, many, labelled=True))
    act(form, many.cleaned_data["count"])
    return inline_error("npc-error", "", status=200)


@require_http_methods(["GET", "HEAD", "POST"])
def change(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    """A quick NPC's edit mode."""
    access.require_gm(seat)
    game = game_of(seat.table)
    npc = access.playable(seat, game.character(seat.table_id, character_id))
    if npc.flat_rating is None:
        return redirect("edit", seat.table.key, character_id)
    numbers = {"name": npc.name, **game.npc_form.numbers_of(npc)}
    form = game.npc_form(request.POST or None, initial=numbers)
    if form.is_valid():
        full = "full" in request.POST
        try:
            npcs.change_npc(tap(request, seat), character_id, form, full)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            return redirect("edit", seat.table.key, character_id) if full else _way_back(npc, seat)
    context = character_page("portrait", seat, character_id) | {"form": form}
    context["notes"] = notes_field(npc, TableState(seat.table))
    return render(request, "npc.html", context, status=422 if form.errors else 200)


@require_POST
def duplicate(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    npcs.duplicate_npc(tap(request, seat), character_id)
    return no_content()


def _way_back(npc: Character, seat: Seat) -> HttpResponse:
    """To the scene that an NPC is waiting for, or else to the table."""
    scene = npc.scenes.filter(begun_at=None).first() if npc.off_stage else None
    return redirect("scene", seat.table.key, scene.pk) if scene else redirect(seat.table)
