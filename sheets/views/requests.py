"""Asking for a roll, and answering or cancelling a prompt."""

from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from engine.names import fitting, in_a_list, isolated, name_key, name_meant
from sheets import access, limits
from sheets.actions import attacks, requests
from sheets.events import prompts
from sheets.games.inputs import spelled_as_in
from sheets.games.requests import usual_ratings
from sheets.games.weights import weighed
from sheets.models import Effect, Seat
from sheets.models.fields import LineInput, WholeNumber, options
from sheets.screens.state import TableState
from sheets.views.ids import IdField, IdsField
from sheets.views.middleware import Request, tap
from sheets.views.responses import no_content, validated
from sheets.views.rolls import VisibilityField, roll_options, rolled


class AskForm(forms.Form):
    skill = LineInput(max_length=limits.NAME_LENGTH, required=False)
    other = LineInput(max_length=limits.NAME_LENGTH, required=False)
    any_skill = forms.BooleanField(required=False)
    clock = IdField(required=False)
    characters = IdsField()
    visibility = VisibilityField()
    complication = LineInput(max_length=limits.NAME_LENGTH, required=False)

    def __init__(self, state: TableState, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.game = game = state.game
        sheets = [s for s in state.situations() if s.character.flat_rating is None]
        ratings = [rating for sheet in sheets for rating in sheet.ratings]
        unskilled = {r.name for rating in ratings for r in rating.rollables if r.key == rating.name}
        self.skills = {
            skill: rating
            for skill, rating in usual_ratings(sheets).items()
            if not (game.has_unskilled and skill in unskilled)
        }
        """Each skill on the party's sheets, and the rating that it usually sits under."""
        self.ratings = list(dict.fromkeys(r.name for r in ratings)) if game.has_unskilled else []
        self.weights = range(1, game.weights[Effect.COMPLICATION] + 1)
        self.fields["rating"] = forms.ChoiceField(choices=options(self.ratings), required=False)
        self.fields["choice"] = forms.MultipleChoiceField(
            choices=options(self.skills), required=False
        )
        self.fields["weight"] = WholeNumber(min_value=0, required=False)

    def clean(self) -> dict[str, Any]:
        answers = self.cleaned_data
        if self.errors:
            return answers
        named = self._skill(answers["skill"] or answers["other"])
        skills = [] if answers["any_skill"] else list(filter(None, [named, *answers["choice"]]))
        ratings = {skill: answers["rating"] or self.skills.get(skill, "") for skill in skills}
        if not (all(ratings.values()) and (skills or answers["any_skill"])):
            raise forms.ValidationError(
                f"Nobody has {isolated(named)}. Choose the ability to roll it with."
                if named and self.game.has_unskilled
                else "Choose what to roll."
            )
        return answers | {"ratings": ratings} | self._in_the_way()

    def _skill(self, typed: str) -> str:
        """The party's own spelling of it, if anyone has it."""
        if meant := name_meant(typed, self.skills):
            return meant
        if several := fitting(typed, self.skills):
            raise forms.ValidationError(f"Choose which you mean: {in_a_list(sorted(several))}.")
        return str(spelled_as_in(self.skills, typed))

    def _in_the_way(self) -> dict[str, Any]:
        """A name alone weighs 1, and a weight needs no name."""
        name, weight = self.cleaned_data.get("complication", ""), self.cleaned_data.get("weight")
        if not (name or weight):
            return {"weight": 1}
        weights = {Effect.COMPLICATION: max(self.weights)}
        name, _, weight = weighed(name, Effect.COMPLICATION, weight or 1, weights)
        return {"complication": name or "Difficulty", "weight": weight}

    def request(self) -> prompts.Request:
        answers = self.cleaned_data
        skills, ratings = zip(*answers["ratings"].items() or [("", "")], strict=True)
        return prompts.Request(
            skills[0],
            ratings[0],
            alternatives=skills[1:],
            alternative_ratings=ratings[1:],
            clock_id=answers["clock"] or None,
            **{name: answers[name] for name in ("visibility", "complication", "weight")},
        )


@require_http_methods(["GET", "HEAD", "POST"])
def ask(request: Request, seat: Seat) -> HttpResponse:
    access.require_gm(seat)
    state = TableState(seat.table)
    if request.method != "POST":
        form = AskForm(state)
        context = {"form": form, "skills": sorted(form.skills, key=name_key), "state": state}
        return render(request, "gm/ask.html", context)
    form = AskForm(state, request.POST)
    characters = validated(form)["characters"]
    requests.ask_for_roll(tap(request, seat), form.request(), characters)
    return no_content()


@require_POST
def answer(request: Request, seat: Seat, prompt_id: int) -> HttpResponse:
    key, options = request.POST.get("skill", ""), roll_options(request, seat)
    return rolled(seat, requests.answer_with_roll(tap(request, seat), prompt_id, key, options))


class HarmForm(forms.Form):
    tracker = forms.CharField()


@require_POST
def harm(request: Request, seat: Seat, prompt_id: int) -> HttpResponse:
    asked = validated(HarmForm(request.POST))
    attacks.apply_harm(tap(request, seat), prompt_id, asked["tracker"])
    return no_content()


@require_POST
def put_away(request: Request, seat: Seat, number: int) -> HttpResponse:
    requests.put_away(tap(request, seat), number)
    return no_content()
