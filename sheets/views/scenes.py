"""Preparing scenes, and beginning one."""

from functools import partial

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from sheets import access, limits
from sheets.actions import preparing, scenes
from sheets.actions.adventures import add_adventure
from sheets.events.codec import read_as
from sheets.events.silent import ScenePrepared
from sheets.games.registry import game_of
from sheets.games.weights import weighed
from sheets.models import Effect, Event, PreparedClock, PreparedComplication, Seat
from sheets.models.fields import LineInput
from sheets.screens.panels import swap
from sheets.screens.scenes import editor, scene_field
from sheets.screens.state import TableState
from sheets.views.clocks import ClockForm
from sheets.views.complications import NO_NAME
from sheets.views.fields import save_field
from sheets.views.ids import IdsField
from sheets.views.middleware import Request, is_htmx, tap
from sheets.views.npcs import add_from_form
from sheets.views.responses import following, no_content, validated


class TitleForm(forms.Form):
    title = LineInput(
        max_length=limits.NAME_LENGTH, error_messages={"required": "Give it a title first."}
    )


class PreparedComplicationForm(forms.Form):
    name = LineInput(max_length=limits.NAME_LENGTH, error_messages={"required": NO_NAME})


class ThingsForm(forms.Form):
    complication = IdsField()
    clock = IdsField()
    cast = IdsField()


@require_safe
def prepare(request: Request, seat: Seat, scene_id: int = 0) -> HttpResponse:
    """The list of scenes, beside one of them or the handouts that are in none."""
    access.require_gm(seat)
    if seat.table.is_solo:
        return redirect(seat.table)
    drawn = editor(TableState(seat.table), scene_id)
    if is_htmx(request):
        return HttpResponse(drawn)
    context = following(seat, "prepare") | {"editor": drawn, "scene_id": scene_id}
    return render(request, "prepare.html", context)


def _edited(event: Event, scene_id: int) -> HttpResponse:
    return HttpResponse(swap("editor", editor(TableState(event.table), scene_id)))


@require_POST
def add(request: Request, seat: Seat) -> HttpResponse:
    access.require_gm(seat)
    event = preparing.add_scene(tap(request, seat), validated(TitleForm(request.POST))["title"])
    return redirect("scene", seat.table.key, read_as(ScenePrepared, event).scene_id)


@require_POST
def adventure(request: Request, seat: Seat) -> HttpResponse:
    event = add_adventure(tap(request, seat))
    return redirect("scene", seat.table.key, read_as(ScenePrepared, event).scene_id)


@require_POST
def write(request: Request, seat: Seat, scene_id: int, field: str) -> HttpResponse:
    access.require_gm(seat)
    act = partial(preparing.write_scene, tap(request, seat), scene_id, field)
    row = seat.table.scenes.filter(pk=scene_id)
    return save_field(request, scene_field(seat.table, scene_id, field), act, row)


@require_POST
def move(request: Request, seat: Seat, scene_id: int) -> HttpResponse:
    """Move a scene earlier, or with `later` later."""
    preparing.move_scene(tap(request, seat), scene_id, "later" in request.POST)
    return no_content()


@require_POST
def delete(request: Request, seat: Seat, scene_id: int) -> HttpResponse:
    preparing.delete_scene(tap(request, seat), scene_id)
    return redirect("prepare", seat.table.key)


@require_POST
def begin(request: Request, seat: Seat, scene_id: int) -> HttpResponse:
    """With `leave`, go on to the GM's screen."""
    scenes.begin_scene(tap(request, seat), scene_id)
    return redirect(seat.table) if "leave" in request.POST else no_content()


@require_POST
def add_complication(request: Request, seat: Seat, scene_id: int) -> HttpResponse:
    access.require_gm(seat)
    typed = validated(PreparedComplicationForm(request.POST))["name"]
    name, effect, weight = weighed(typed, Effect.COMPLICATION, 1, game_of(seat.table).weights)
    if not name:
        raise forms.ValidationError(NO_NAME)
    complication = PreparedComplication(name=name, effect=effect, weight=weight, in_force=True)
    event = preparing.add_to_scene(tap(request, seat), scene_id, complication)
    return _edited(event, scene_id)


@require_POST
def in_force(request: Request, seat: Seat, scene_id: int, complication_id: int) -> HttpResponse:
    is_ticked = "in_force" in request.POST
    event = preparing.set_in_force(tap(request, seat), scene_id, complication_id, is_ticked)
    return _edited(event, scene_id)


@require_POST
def add_clock(request: Request, seat: Seat, scene_id: int) -> HttpResponse:
    access.require_gm(seat)
    clock = PreparedClock(**validated(ClockForm(request.POST)))
    event = preparing.add_to_scene(tap(request, seat), scene_id, clock)
    return _edited(event, scene_id)


@require_POST
def add_npcs(request: Request, seat: Seat, scene_id: int) -> HttpResponse:
    cast = partial(preparing.cast_new_npcs, tap(request, seat), scene_id)
    return add_from_form(request, seat, cast)


@require_POST
def cast(request: Request, seat: Seat, scene_id: int) -> HttpResponse:
    event = preparing.cast_npcs(
        tap(request, seat), scene_id, validated(ThingsForm(request.POST))["cast"]
    )
    return _edited(event, scene_id)


@require_POST
def take_out(request: Request, seat: Seat, scene_id: int) -> HttpResponse:
    event = preparing.take_from_scene(
        tap(request, seat), scene_id, **validated(ThingsForm(request.POST))
    )
    return _edited(event, scene_id)
