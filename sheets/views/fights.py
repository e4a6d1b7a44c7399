"""Running a fight."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from sheets import access
from sheets.actions import attacks, fights, turns
from sheets.models import Seat
from sheets.screens.fight import attack_options, line_up
from sheets.screens.state import TableState
from sheets.views.ids import IdField, IdsField
from sheets.views.middleware import Request, tap
from sheets.views.responses import no_content, validated
from sheets.views.rolls import RollOptionsForm, rolled


class StartForm(forms.Form):
    characters = IdsField()


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: Request, seat: Seat) -> HttpResponse:
    access.require_gm(seat)
    if request.method != "POST":
        return render(request, "fight/start.html", line_up(TableState(seat.table)))
    fighters = validated(StartForm(request.POST))["characters"]
    faces = {pk: validated(RollOptionsForm(request.POST, prefix=pk))["faces"] for pk in fighters}
    fights.start_fight(tap(request, seat), fighters, faces)
    return no_content()


@require_POST
def reroll(request: Request, seat: Seat) -> HttpResponse:
    fights.reroll_initiative(tap(request, seat))
    return no_content()


@require_POST
def end(request: Request, seat: Seat) -> HttpResponse:
    fights.end_fight(tap(request, seat))
    return no_content()


@require_POST
def next_turn(request: Request, seat: Seat, ending: int) -> HttpResponse:
    turns.next_turn(tap(request, seat), ending)
    return no_content()


@require_POST
def previous_turn(request: Request, seat: Seat, ending: int) -> HttpResponse:
    turns.previous_turn(tap(request, seat), ending)
    return no_content()


@require_POST
def join(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    faces = validated(RollOptionsForm(request.POST))["faces"]
    fights.join_fight(tap(request, seat), character_id, faces)
    return no_content()


@require_POST
def leave(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    fights.leave_fight(tap(request, seat), character_id)
    return no_content()


@require_POST
def move_earlier(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    fights.move_earlier(tap(request, seat), character_id)
    return no_content()


class AttackForm(RollOptionsForm):
    attack = forms.CharField()
    target = IdField()
    turn = IdField(required=False)


@require_http_methods(["GET", "HEAD", "POST"])
def attack(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    if request.method != "POST":
        state = TableState(seat.table)
        situation = state.situation_of(state.playable(seat, character_id))
        options = attack_options(situation, state, seat.is_gm)
        context = {"table": seat.table, "game": state.game, "options": options, "url": request.path}
        return render(request, "fight/attacks.html", context)
    asked = validated(AttackForm(request.POST))
    event = attacks.attack(
        tap(request, seat),
        character_id,
        asked["attack"],
        asked["target"],
        asked["faces"],
        asked["turn"],
    )
    return rolled(seat, event)
