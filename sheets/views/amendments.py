"""One roll, opened: its dice at full size, and what its reader may still change."""

from django import forms
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from sheets import access, limits
from sheets.actions import amendments
from sheets.actions.corrections import TakesMore
from sheets.games.registry import game_of
from sheets.games.sheet import Modifier
from sheets.games.weights import weighed
from sheets.models import Effect, Seat
from sheets.models.exalt import MAX_HEALTH
from sheets.models.fields import LineInput, WholeNumber
from sheets.screens import log, opened_roll
from sheets.screens.panels import swap
from sheets.views.ids import IdField, IdsField
from sheets.views.middleware import Request, tap
from sheets.views.responses import validated
from sheets.views.rolls import RollOptionsForm


@require_safe
def details(request: Request, seat: Seat, number: int) -> HttpResponse:
    return HttpResponse(opened_roll.draw(seat, access.event_in_sight(seat, number)))


class AmendForm(RollOptionsForm):
    set = forms.RegexField(r"^\d{1,2} .+", required=False)
    """A chip's new state, a space, and its key."""
    lift = forms.CharField(required=False)
    complication = IdField(required=False)
    name = LineInput(max_length=limits.NAME_LENGTH, required=False)
    also = IdsField()

    def edit(self, seat: Seat) -> amendments.Edit:
        asked = validated(self)
        if asked["set"]:
            state, key = asked["set"].split(" ", 1)
            return amendments.set_chip(key, int(state))
        if asked["lift"]:
            return amendments.lift(asked["lift"])
        if asked["complication"]:
            return amendments.impose(asked["complication"])
        weights = game_of(seat.table).weights
        name, effect, weight = weighed(asked["name"], Effect.COMPLICATION, 1, weights)
        if not name:
            raise forms.ValidationError("Give it a name first.")
        return amendments.impose(Modifier.for_one_roll(name, effect, weight))


@require_POST
def amend(request: Request, seat: Seat, number: int) -> HttpResponse:
    form = AmendForm(request.POST)
    edit, asked = form.edit(seat), form.cleaned_data
    try:
        amendments.amend(tap(request, seat), number, edit, asked["faces"], asked["also"])
    except amendments.NeedsDice as needs:
        context = {"url": request.path, "count": needs.count, "sent": _sent(request, "faces")}
        question = render_to_string("roll/missing_dice.html", context)
        return HttpResponse(question, status=422)
    except TakesMore as more:
        question = log.confirmation(request.path, more.entries, _sent(request, "also"), "Amend")
        return HttpResponse(question, status=409)
    return _redrawn(seat, number)


class DamageForm(forms.Form):
    amount = WholeNumber(min_value=0, max_value=limits.DICE_IN_A_POOL * 2 + MAX_HEALTH)


@require_POST
def damage(request: Request, seat: Seat, number: int) -> HttpResponse:
    access.require_gm(seat)
    amount = validated(DamageForm(request.POST))["amount"]
    amendments.change_damage(tap(request, seat), number, amount)
    return _redrawn(seat, number)


def _sent(request: Request, asked_for: str) -> list[tuple[str, object]]:
    """What a question's form must send again."""
    return [(key, value) for key, value in request.POST.items() if key not in ("tap", asked_for)]


def _redrawn(seat: Seat, number: int) -> HttpResponse:
    details = opened_roll.draw(seat, access.event_in_sight(seat, number))
    return HttpResponse(swap(f"roll-{number}", details, "outerMorph"))
