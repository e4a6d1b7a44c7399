"""Calling a contest, and its chances beforehand."""

from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from engine import contest as rule
from engine.names import name_key
from sheets import access, limits
from sheets.actions.contests import Entrant, call_contest
from sheets.events import prompts
from sheets.games.requests import attempts_at, usual_ratings
from sheets.models import Seat, Visibility
from sheets.models.fields import options
from sheets.screens.state import TableState
from sheets.views.ids import IdField
from sheets.views.middleware import Request, tap
from sheets.views.responses import error_text, no_content, validated

GONE = {"invalid_choice": "That is no longer on offer. Close this and open it again."}


class ContestForm(forms.Form):
    """A player is offered those in view, and the skills on the party's sheets."""

    first = IdField(error_messages={"required": "Choose both sides."})
    second = IdField(error_messages={"required": "Choose both sides."})
    secret_dice = forms.BooleanField(required=False)

    def __init__(self, state: TableState, seat: Seat, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.is_gm = seat.is_gm
        self.cast = {pk: c for pk, c in state.characters.items() if access.sees(seat.is_gm, c)}
        known = (c for c in self.cast.values() if seat.is_gm or not c.is_npc)
        self.ratings = usual_ratings(map(state.situation_of, known))
        self.skills = sorted(self.ratings, key=name_key)
        for name in ("first_skill", "second_skill"):
            self.fields[name] = forms.ChoiceField(
                choices=options(self.skills), required=False, error_messages=GONE
            )

    def clean(self) -> dict[str, Any]:
        answers = self.cleaned_data
        if self.errors:
            return answers
        if not answers["first_skill"]:
            raise forms.ValidationError("Choose a skill.")
        if not {answers["first"], answers["second"]} <= self.cast.keys():
            raise forms.ValidationError("One of those two is no longer on stage.")
        if answers["first"] == answers["second"]:
            raise forms.ValidationError("A contest needs two different characters.")
        return answers | {"second_skill": answers["second_skill"] or answers["first_skill"]}

    def entrant(self, side: str) -> Entrant:
        character, skill = self.cast[self.cleaned_data[side]], self.cleaned_data[f"{side}_skill"]
        is_secret = self.is_gm and character.is_npc and self.cleaned_data["secret_dice"]
        visibility = Visibility.ONLY_GM if is_secret else Visibility.EVERYONE
        return Entrant(character.pk, prompts.Request(skill, self.ratings[skill], visibility))


@require_http_methods(["GET", "HEAD", "POST"])
def contest(request: Request, seat: Seat) -> HttpResponse:
    state = TableState(seat.table)
    if request.method == "POST":
        form = ContestForm(state, seat, request.POST)
        validated(form)
        call_contest(tap(request, seat), form.entrant("first"), form.entrant("second"))
        return no_content()
    form = ContestForm(state, seat)
    cast, own = form.cast.values(), IdField(required=False).clean(request.GET.get("character"))
    firsts = sorted(
        filter(access.Viewer.at(seat).plays, cast), key=lambda c: (c.pk != own, c.is_npc)
    )
    seconds = sorted(cast, key=lambda c: (c in firsts[:1], not c.is_npc))
    context = {"table": seat.table, "form": form, "firsts": firsts, "seconds": seconds}
    return render(request, "house/contest.html", context)


@require_safe
def chances(request: Request, seat: Seat) -> HttpResponse:
    access.require_gm(seat)
    state = TableState(seat.table)
    form = ContestForm(state, seat, request.GET)
    if not form.is_valid():
        return render(request, "house/chances.html", {"obstacle": error_text(form)})
    sides, spreads = [], []
    for character_id, asked in map(form.entrant, ("first", "second")):
        situation = state.situation_of(form.cast[character_id])
        attempt = attempts_at(asked, situation)[0]
        is_too_large = situation.plan(attempt).dice > limits.DICE_IN_A_POOL
        too_large = f"A pool holds at most {limits.DICE_IN_A_POOL} dice" if is_too_large else ""
        if barred := attempt.rollable.barred or too_large:
            obstacle = f"{situation.character} cannot roll that: {barred.lower()}."
            return render(request, "house/chances.html", {"obstacle": obstacle})
        sides.append({"name": situation.character.name, "odds": situation.odds(attempt)})
        spreads.append(state.game.strengths(situation.plan(attempt)))
    context = {"first": sides[0], "second": sides[1], "chances": rule.chances(*spreads)}
    return render(request, "house/chances.html", context)
