"""The odds pages, which need no table and store nothing."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from engine.dice import throw
from sheets.games.odds_page import TrialForm
from sheets.games.registry import GAMES, AnyGame
from sheets.screens import odds as screen
from sheets.views.ids import game_named
from sheets.views.responses import validated


@require_safe
def odds(request: HttpRequest, game: str) -> HttpResponse:
    rules = game_named(game)
    trial = _trial(rules, rules.odds_page.trial_form.opening())
    others = [other for other in GAMES.values() if other is not rules]
    return render(request, "odds.html", screen.page(rules, trial) | {"others": others})


@require_safe
def preview(request: HttpRequest, game: str) -> HttpResponse:
    rules = game_named(game)
    return HttpResponse(screen.preview(rules, _trial(rules, request.GET)))


@require_POST
def roll(request: HttpRequest, game: str) -> HttpResponse:
    plan = _trial(game_named(game), request.POST).plan()
    return HttpResponse(screen.result(plan, plan.resolve(throw(plan.dice))))


def _trial(game: AnyGame, choices: Mapping[str, Any]) -> TrialForm:
    form = game.odds_page.trial_form(choices)
    validated(form)
    return form
