"""The odds page, and its try-it roller."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from engine.plan import Outcome, Plan
from sheets.games.odds_page import TrialForm
from sheets.games.registry import AnyGame
from sheets.screens.log import drawn_dice
from sheets.screens.panels import Context, swap


def page(game: AnyGame, trial: TrialForm) -> Context:
    figures = game.odds_page.figures()
    return {
        "game": game,
        "form": trial,
        "how_to_play": render_to_string(f"{game.slug}/how_to_play.html", figures),
        "tables": render_to_string(f"{game.slug}/odds.html", figures),
        "forecast": _forecast(game, trial.plan()),
        "picture": _picture(game, trial),
    }


def preview(game: AnyGame, trial: TrialForm) -> str:
    forecast = swap("forecast", _forecast(game, trial.plan()), "innerHTML")
    return forecast + swap("picture", _picture(game, trial), "innerHTML")


def result(plan: Plan, outcome: Outcome) -> SafeString:
    context = vars(outcome) | {"arithmetic": plan.arithmetic, "limits": plan.limits}
    context["dice"] = drawn_dice(outcome.dice)
    return swap("thrown", render_to_string("odds/result.html", context), "innerHTML")


def _forecast(game: AnyGame, plan: Plan) -> SafeString:
    return render_to_string("odds/forecast.html", {"plan": plan, "odds": game.odds(plan)})


def _picture(game: AnyGame, trial: TrialForm) -> SafeString:
    return render_to_string(f"{game.slug}/trial.html", trial.figures())
