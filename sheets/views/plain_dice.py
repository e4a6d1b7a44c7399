"""Throwing dice with no skill."""

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from sheets import limits
from sheets.actions.rolls import RollOptions, throw_plain
from sheets.games.registry import game_of
from sheets.models import Seat, Visibility
from sheets.models.fields import WholeNumber
from sheets.views.ids import IdField
from sheets.views.middleware import Request, tap
from sheets.views.responses import validated
from sheets.views.rolls import RollOptionsForm, rolled

AT_ONE_TAP = range(1, 11)


class PlainDiceForm(RollOptionsForm):
    character = IdField(required=False)
    handful = IdField(required=False)
    """The button that was pressed, which comes before a number that was typed."""
    dice = WholeNumber(required=False)

    def count(self) -> int:
        asked = validated(self)
        count: int = asked["handful"] or asked["dice"] or len(asked["faces"])
        if not 1 <= count <= limits.DICE_IN_A_POOL:
            raise ValidationError(f"Throw 1 to {limits.DICE_IN_A_POOL} dice.")
        return count


@require_http_methods(["GET", "HEAD", "POST"])
def plain_dice(request: Request, seat: Seat) -> HttpResponse:
    if request.method == "POST":
        form = PlainDiceForm(request.POST)
        count, asked = form.count(), form.cleaned_data
        options = RollOptions(asked["visibility"], asked["faces"])
        return rolled(seat, throw_plain(tap(request, seat), asked["character"], count, options))
    context = {
        "seat": seat,
        "game": game_of(seat.table),
        "character_id": IdField(required=False).clean(request.GET.get("character")),
        "handfuls": AT_ONE_TAP,
        "visibilities": Visibility.choices,
    }
    return render(request, "house/plain_dice.html", context)
