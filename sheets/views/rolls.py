"""Rolling from a sheet, and the chips and Help dice that go into a roll."""

import re
from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.html import escape
from django.views.decorators.http import require_POST

from engine.dice import Faces
from sheets import limits
from sheets.access import Viewer, sight
from sheets.actions import bonuses, rolls
from sheets.events.codec import read_as
from sheets.events.play import HelpLent
from sheets.models import Event, Seat, Visibility
from sheets.models.fields import plain_numbers
from sheets.screens import log, sheet
from sheets.screens.panels import swap
from sheets.views.ids import IdField
from sheets.views.middleware import Request, tap
from sheets.views.responses import changed_panels, one_panel, validated


class VisibilityField(forms.TypedChoiceField):
    def __init__(self) -> None:
        super().__init__(choices=Visibility.choices, coerce=Visibility, required=False)

    def clean(self, value: Any) -> Any:
        return super().clean(value) or Visibility.EVERYONE


class FacesInput(forms.TextInput):
    """The dock has a field for faces, and so has the list of attacks that opens over it."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        return next(filter(None, data.getlist(name)), "")


class RollOptionsForm(forms.Form):
    visibility = VisibilityField()
    faces = forms.CharField(required=False, max_length=limits.DICE_IN_A_POOL * 3, widget=FacesInput)

    def clean_faces(self) -> Faces:
        """Every face is one digit, so any separators will do, or none."""
        typed = re.sub(
            r"[\s,、،;./+x×*-]|and", "", plain_numbers(self.cleaned_data["faces"]).lower()
        )
        if self.cleaned_data["faces"] and not re.fullmatch(r"[1-6]+", typed):
            raise forms.ValidationError("Type each die’s face as it lies, 1 to 6, such as 6 4 1.")
        return tuple(map(int, typed))


def roll_options(request: Request, seat: Seat) -> rolls.RollOptions:
    """A page that shows "Who sees it" may be behind the seat's choice, so the more secret wins."""
    asked = validated(RollOptionsForm(request.POST))
    shown, chosen = asked["visibility"], Visibility(seat.visibility)
    is_behind = "visibility" in request.POST and chosen.hides_more(shown)
    return rolls.RollOptions(chosen if is_behind else shown, asked["faces"])


@require_POST
def roll(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    skill, options = request.POST.get("skill", ""), roll_options(request, seat)
    return rolled(seat, rolls.roll(tap(request, seat), character_id, skill, options))


def rolled(seat: Seat, event: Event) -> HttpResponse:
    """The answer to a roll: its entry, for the stage, and the panels that it changed."""
    seen = sight(Viewer.at(seat), event)
    return changed_panels(
        event, "sheet", swap("own-result", log.entry(event, seen, ()), "innerHTML")
    )


class HelpForm(forms.Form):
    friend = IdField()


@require_POST
def lend_help(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    event = bonuses.lend_help(
        tap(request, seat), character_id, validated(HelpForm(request.POST))["friend"]
    )
    message = f"{read_as(HelpLent, event).friend} has your die for their next roll."
    return HttpResponse(swap("help-status", escape(message), "innerHTML"))


@require_POST
def use_power(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    key = request.POST.get("power", "")
    return rolled(seat, bonuses.use_power(tap(request, seat), character_id, key))


class ChipForm(forms.Form):
    chip = forms.CharField(required=False)
    state = IdField(required=False)


@require_POST
def chips(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    """Set the chip that is named, or clear them all."""
    asked, tapped = validated(ChipForm(request.POST)), tap(request, seat)
    if asked["chip"]:
        event = bonuses.tap_chip(tapped, character_id, asked["chip"], asked["state"])
    else:
        event = bonuses.clear_chips(tapped, character_id)
    return changed_panels(event, "sheet")


@require_POST
def audience(request: Request, seat: Seat) -> HttpResponse:
    visibility = validated(RollOptionsForm(request.POST))["visibility"]
    return one_panel(sheet.roll_audience, rolls.choose_audience(tap(request, seat), visibility))
