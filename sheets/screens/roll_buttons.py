"""A sheet's roll buttons. Odds stand once for a Trait, and on a button only where they differ."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from engine.caching import bounded_cache
from engine.chance import percent
from sheets.games.registry import AnyGame
from sheets.games.sheet import Modifier, Odds, Rating, Rollable
from sheets.games.situation import Situation, applying
from sheets.screens.asked import Asked


class RollButtons(NamedTuple):
    html: SafeString
    limits: tuple[str, ...]
    """The caps and minimums that bite on any of them."""


_drawn = WeakKeyDictionary[Situation, dict[Sequence[Asked], RollButtons]]()
"""The strip and the buttons ask in turn."""


def roll_buttons(situation: Situation, asked: Sequence[Asked]) -> RollButtons:
    """Odds do not depend on what a modifier is called, so most sets have been drawn before."""
    if asked not in (drawn := _drawn.setdefault(situation, {})):
        ratings, modifiers = situation.shown_ratings, situation.nameless_modifiers
        drawn[asked] = _draw(situation.game, ratings, modifiers, asked)
    return drawn[asked]


@bounded_cache(megabytes=32)
def _draw(
    game: AnyGame, ratings: Sequence[Rating], modifiers: Sequence[Modifier], asked: Sequence[Asked]
) -> RollButtons:
    groups, limits = [], set[str]()

    def odds_of(rollable: Rollable) -> Odds:
        plan = game.plan(rollable, applying(modifiers, rollable))
        limits.update(plan.limits)
        return game.odds(plan)

    for rating in ratings:
        shared = None
        if game.shares_odds and len(rating.rollables) > 1:
            shared = odds_of(replace(rating.rollables[0], name=""))
        buttons = []
        for rollable in rating.rollables:
            answer = next((answer for answer in asked if answer.key == rollable.key), None)
            odds = answer.odds if answer else odds_of(rollable)
            usual = shared or plain_odds(game, rollable)
            shows_odds = not shared or odds.bare() != shared.bare()
            url = answer.url if answer else ""
            buttons.append(_button(rollable, odds, _trend(odds, usual), shows_odds, url))
        trend = _trend(shared, plain_odds(game, rating.rollables[0])) if shared else ""
        context = {
            "rating": rating,
            "odds": shared,
            "trend": trend,
            "buttons": mark_safe("".join(buttons)),
        }
        groups.append(render_to_string("sheet/group.html", context))
    return RollButtons(mark_safe("".join(groups)), tuple(sorted(limits)))


def plain_odds(game: AnyGame, rollable: Rollable) -> Odds:
    """With nothing in the way and nothing armed."""
    usual = replace(rollable, rating=rollable.own_rating or rollable.rating)
    return game.odds(game.plan(usual, ()))


def _trend(odds: Odds, usual: Odds) -> str:
    return "up" if odds.chance > usual.chance else "down" if odds.chance < usual.chance else ""


@bounded_cache(megabytes=16)
def _button(
    rollable: Rollable, odds: Odds, trend: str, shows_odds: bool, answer_url: str
) -> SafeString:
    context = {"rollable": rollable, "odds": odds, "trend": trend, "shows_odds": shows_odds}
    return render_to_string(
        "sheet/button.html", context | {"spoken": spoken(odds), "answer_url": answer_url}
    )


def spoken(odds: Odds) -> str:
    """Odds in words, for a button's accessible name."""
    exceptional = "" if odds.exceptional is None else f", exceptional {percent(odds.exceptional)}"
    return f"{odds.size}, {percent(odds.chance)}{exceptional}"
