"""The GM adds, previews and clears complications."""

from typing import Any, cast

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from sheets import access, limits
from sheets.actions.complications import add_complication, clear_complication
from sheets.games.situation import modifier_of
from sheets.games.weights import weighed
from sheets.models import Complication, Effect, Seat
from sheets.models.fields import LineInput, WholeNumber, options
from sheets.screens import complications
from sheets.screens.preview import shifts_from
from sheets.screens.state import TableState
from sheets.views.middleware import Request, tap
from sheets.views.responses import error_text, inline_error, no_content

NO_NAME = "Give it a name first."
CHARACTER_GONE = "A character that you ticked has left the table. Untick them."
NAME_GONE = "“%(value)s” is no longer on any sheet. Untick it."


class ComplicationForm(forms.Form):
    name = LineInput(max_length=limits.NAME_LENGTH, error_messages={"required": NO_NAME})
    effect = forms.ChoiceField(required=False)
    weight = WholeNumber(min_value=1, required=False)
    spare = forms.BooleanField(required=False)
    characters = forms.TypedMultipleChoiceField(
        coerce=int, required=False, error_messages={"invalid_choice": CHARACTER_GONE}
    )
    ratings = forms.MultipleChoiceField(
        required=False, error_messages={"invalid_choice": NAME_GONE}
    )
    skills = forms.MultipleChoiceField(required=False, error_messages={"invalid_choice": NAME_GONE})
    next_roll_only = forms.BooleanField(required=False)
    rounds = WholeNumber(min_value=1, max_value=limits.ROUNDS, required=False)

    def __init__(self, state: TableState, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.weights = state.game.weights
        choices: dict[str, Any] = {"effect": [(e.value, e.label) for e in self.weights]}
        if data and any(name in data for name in ("characters", "ratings", "skills")):
            ratings, skills = complications.target_names(state)
            choices["characters"] = [(pk, pk) for pk in state.characters]
            choices |= {"ratings": options(ratings), "skills": options(skills)}
        for name, allowed in choices.items():
            cast(forms.ChoiceField, self.fields[name]).choices = allowed

    @property
    def weight_options(self) -> range:
        return range(1, max(self.weights.values()) + 1)

    def clean(self) -> dict[str, Any]:
        answers = self.cleaned_data
        effect = Effect(answers.get("effect") or Effect.COMPLICATION)
        typed = answers.get("name", "")
        name, effect, weight = weighed(typed, effect, answers.get("weight") or 1, self.weights)
        if typed and not name:
            raise forms.ValidationError(NO_NAME)
        return answers | {"name": name, "effect": effect, "weight": weight}

    def complication(self) -> Complication:
        answers = dict(self.cleaned_data)
        del answers["rounds"]
        return Complication(everyone=answers.pop("spare") or not answers["characters"], **answers)


@require_POST
def add(request: Request, seat: Seat) -> HttpResponse:
    access.require_gm(seat)
    form = ComplicationForm(TableState(seat.table), request.POST)
    if not form.is_valid():
        return inline_error("complication-error", error_text(form))
    add_complication(tap(request, seat), form.complication(), form.cleaned_data["rounds"])
    return no_content()


@require_safe
def preview(request: Request, seat: Seat) -> HttpResponse:
    access.require_gm(seat)
    state = TableState(seat.table)
    form = ComplicationForm(state, request.GET)
    form.fields["name"].required = False
    if not form.is_valid():
        return render(request, "gm/preview.html", {"error": error_text(form)})
    complication = form.complication()
    complication.last_for(form.cleaned_data["rounds"], seat.table)
    context = {
        "modifier": modifier_of(complication),
        "summary": complications.summary_of(complication, state),
        "affected": shifts_from(complication, state) if complication.name else None,
    }
    return render(request, "gm/preview.html", context)


@require_POST
def clear(request: Request, seat: Seat, complication_id: int) -> HttpResponse:
    clear_complication(tap(request, seat), complication_id)
    return no_content()
