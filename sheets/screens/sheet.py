"""The panels of a character's sheet."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from engine.chance import percent
from engine.plan import Term
from sheets.games.registry import AnyGame
from sheets.games.sheet import Chip, Modifier, Odds, Rating, Rollable
from sheets.games.situation import applying
from sheets.models import Change
from sheets.screens.complications import scope_of
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.state import TableState


@panel(Change.CHARACTER, per_character=True)
def heading(panel: Panel, state: TableState) -> Context:
    character = panel.situation(state).character
    return {
        "character": character,
        "description": state.game.describe(character),
        "condition": state.game.condition(character),
    }


@panel(Change.ODDS, per_character=True)
def strip(panel: Panel, state: TableState) -> Context:
    """The complications on this character, and any cap or minimum that bites."""
    situation = panel.situation(state)
    return {
        "complications": [(modifier, scope_of(c)) for c, modifier in situation.complications],
        "limits": _limits(state.game, situation.ratings, situation.modifiers),
    }


@lru_cache(maxsize=1024)
def _limits(game: AnyGame, ratings: Sequence[Rating], modifiers: Sequence[Modifier]) -> list[str]:
    rollables = (rollable for rating in ratings for rollable in rating.rollables)
    plans = (game.plan(rollable, applying(modifiers, rollable)) for rollable in rollables)
    return sorted({limit for plan in plans for limit in plan.limits})


@panel(Change.ODDS, per_character=True)
def rolls(panel: Panel, state: TableState) -> Context:
    situation = panel.situation(state)
    url = reverse("roll", args=[state.table.key, panel.character_id])
    groups = (_group(state.game, url, rating, situation.modifiers) for rating in situation.ratings)
    return {"groups": mark_safe("".join(groups))}


def _group(game: AnyGame, url: str, rating: Rating, modifiers: Sequence[Modifier]) -> SafeString:
    buttons = []
    for rollable in rating.rollables:
        bearing = applying(modifiers, rollable)
        trend = sum(modifier.amount * modifier.effect.sign for modifier in bearing)
        odds = game.odds(game.plan(rollable, bearing))
        usual = replace(rollable, rating=Term(rating.name, rating.current))
        plain = game.odds(game.plan(usual, ())) if bearing or usual != rollable else None
        buttons.append(roll_button(url, rollable, odds, (trend > 0) - (trend < 0), plain))
    return format_group(rating, mark_safe("".join(buttons)))


@lru_cache(maxsize=2048)
def format_group(rating: Rating, buttons: SafeString) -> SafeString:
    return render_to_string("sheet/group.html", {"rating": rating, "buttons": buttons})


def spoken(odds: Odds) -> str:
    exceptional = "" if odds.exceptional is None else f", exceptional {percent(odds.exceptional)}"
    return f"{odds.size}, {percent(odds.chance)}{exceptional}"


@lru_cache(maxsize=16384)
def roll_button(
    url: str, rollable: Rollable, odds: Odds, trend: int, plain: Odds | None
) -> SafeString:
    """Cached by value, since most changes bring back odds seen before. Paper gets `plain`."""
    context = {"url": url, "rollable": rollable, "odds": odds, "trend": trend, "plain": plain}
    return render_to_string("sheet/button.html", context | {"spoken": spoken(odds)})


@panel(Change.ODDS, per_character=True)
def chips(panel: Panel, state: TableState) -> Context:
    situation = panel.situation(state)
    url = reverse("chips", args=[state.table.key, panel.character_id])
    armed = situation.armed
    drawn = (_chip(url, chip, chip in armed, armed.get(chip)) for chip in situation.chips)
    return {"url": url, "chips": mark_safe("".join(drawn)), "armed": len(armed)}


@lru_cache(maxsize=8192)
def _chip(url: str, chip: Chip, armed: bool, modifier: Modifier | None) -> SafeString:
    context = {"url": url, "chip": chip, "armed": armed, "modifier": modifier}
    return render_to_string("sheet/chip.html", context)


@panel(Change.TABLE)
def real_dice(panel: Panel, state: TableState) -> Context:
    return {}
