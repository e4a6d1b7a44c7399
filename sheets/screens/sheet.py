"""The panels of a character's sheet."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from engine.chance import percent
from engine.plan import Term, signed
from sheets.games.registry import AnyGame
from sheets.games.sheet import Chip, Modifier, Odds, Rating, Rollable
from sheets.games.situation import Situation, applying
from sheets.models import Change, Visibility
from sheets.screens.asked import Asked, asked_of
from sheets.screens.complications import scope_of
from sheets.screens.panels import Context, Panel, panel, route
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
def strip(panel: Panel, state: TableState) -> SafeString:
    """The complications on this character, and any cap or minimum that bites."""
    situation = panel.situation(state)
    complications = tuple((m, scope_of(c, panel.character_id)) for c, m in situation.complications)
    return _strip(complications, _roll_buttons(situation, ()).limits)


@lru_cache(maxsize=256)
def _strip(complications: Sequence[tuple[Modifier, str]], limits: Sequence[str]) -> SafeString:
    return render_to_string("panels/strip.html", {"complications": complications, "limits": limits})


@panel(Change.ODDS | Change.PROMPTS, per_character=True)
def rolls(panel: Panel, state: TableState) -> SafeString:
    # Boards are shared between characters, so their buttons get the address last.
    url = route("roll", state.table.key, panel.character_id)
    situation = panel.situation(state)
    buttons = _roll_buttons(situation, asked_of(situation, state)).buttons
    return mark_safe(buttons.replace('hx-post=""', f'hx-post="{url}"'))


class RollButtons(NamedTuple):
    buttons: SafeString
    limits: tuple[str, ...]


@lru_cache(maxsize=4)  # The strip and the buttons ask in turn.
def _roll_buttons(situation: Situation, asked: Sequence[Asked]) -> RollButtons:
    """Odds do not depend on what a modifier is called, so most boards have been drawn before."""
    return _draw_roll_buttons(
        situation.game, situation.ratings, situation.nameless_modifiers, asked
    )


@lru_cache(maxsize=1024)
def _draw_roll_buttons(
    game: AnyGame, ratings: Sequence[Rating], modifiers: Sequence[Modifier], asked: Sequence[Asked]
) -> RollButtons:
    groups, limits = [], set()
    for rating in ratings:
        buttons = []
        for rollable in rating.rollables:
            bearing = applying(modifiers, rollable)
            plan = game.plan(rollable, bearing)
            limits.update(plan.limits)
            odds, trend = game.odds(plan), sum(m.amount * m.effect.sign for m in bearing)
            answer = next((answer for answer in asked if answer.key == rollable.key), None)
            usual = replace(rollable, rating=Term(rating.name, rating.current))
            plain = (
                game.odds(game.plan(usual, ())) if bearing or answer or usual != rollable else None
            )
            if answer:
                buttons.append(_button(rollable, answer.odds, 0, plain, answer.url))
            else:
                buttons.append(_button(rollable, odds, (trend > 0) - (trend < 0), plain))
        context = {"rating": rating, "buttons": mark_safe("".join(buttons))}
        groups.append(render_to_string("sheet/group.html", context))
    return RollButtons(mark_safe("".join(groups)), tuple(sorted(limits)))


@lru_cache(maxsize=8192)
def _button(
    rollable: Rollable, odds: Odds, trend: int, plain: Odds | None, answer_url: str = ""
) -> SafeString:
    """Paper gets `plain`, the odds with nothing in the way."""
    context = {"rollable": rollable, "odds": odds, "trend": trend, "plain": plain}
    context |= {"spoken": spoken(odds), "answer_url": answer_url}
    return render_to_string("sheet/button.html", context)


def spoken(odds: Odds) -> str:
    exceptional = "" if odds.exceptional is None else f", exceptional {percent(odds.exceptional)}"
    return f"{odds.size}, {percent(odds.chance)}{exceptional}"


@panel(Change.CHIPS | Change.CHARACTER, per_character=True)
def chips(panel: Panel, state: TableState) -> Context:
    situation = panel.situation(state)
    url = route("chips", state.table.key, panel.character_id)
    armed = situation.character.armed
    states = {
        chip: chip.state(armed.get(chip.key, {}).get("amount", 0)) for chip in situation.chips
    }
    drawn = "".join(_chip(url, chip, state) for chip, state in states.items())
    return {"url": url, "chips": mark_safe(drawn), "armed": len(situation.armed)}


@lru_cache(maxsize=8192)
def _chip(url: str, chip: Chip, state: int) -> SafeString:
    badges = [signed(step * chip.effect.sign) if chip.effect else "✓" for step in chip.steps]
    context = {"url": url, "chip": chip, "state": state, "badges": badges}
    return render_to_string("sheet/chip.html", context | {"badge": ["", *badges][state]})


@panel(Change.PREFERENCES, per_seat=True)
def roll_audience(panel: Panel, state: TableState) -> Context:
    return {"seat": state.seats.get(panel.seat_id), "visibilities": Visibility.choices}


@panel(Change.TABLE)
def real_dice(panel: Panel, state: TableState) -> Context:
    return {}
