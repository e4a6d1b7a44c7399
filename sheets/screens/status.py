"""The rest of a sheet: its header, what changes in play, and what is only read."""

from dataclasses import replace

from sheets.games.documents import entries_of
from sheets.games.registry import AnyGame
from sheets.games.sheet import Odds, Rating, Rollable
from sheets.models import Change
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.roll_buttons import plain_odds
from sheets.screens.state import TableState


@panel(Change.CHARACTER, per_character=True)
def heading(panel: Panel, state: TableState) -> Context:
    """A face and a name, for a page that is about a character but is not their sheet."""
    game, character = state.game, panel.situation(state).character
    return {
        "character": character,
        "description": game.describe(character),
        "condition": game.condition(character),
    }


@panel(Change.CHARACTER, per_character=True)
def vitals(panel: Panel, state: TableState) -> Context:
    """A sheet's header, and the dialog in which its numbers are changed."""
    game, character = state.game, panel.situation(state).character
    trackers = game.trackers(character)
    return {
        "character": character,
        "condition": game.condition(character),
        "is_fallen": game.combat.is_fallen(character),
        "gauges": game.gauges(character),
        "trackers": trackers,
        "noted": [tracker for tracker in trackers if tracker.value and not tracker.harm_sign],
    }


@panel(Change.CHARACTER, per_character=True)
def profile(panel: Panel, state: TableState) -> Context:
    situation = panel.situation(state)
    game, character = state.game, situation.character
    entries, chips = entries_of(game, character), {chip.key for chip in situation.chips}
    # A power that is no chip adds no dice, and is used by telling the table.
    usable = {(p.section, p.name): p.key for p in game.powers(character) if p.key not in chips}
    return {
        "character": character,
        "description": game.describe(character),
        "facts": [(label, value) for label, value in game.facts(character) if value != ""],
        "lists": [
            (part, [(entry, usable.get((part.title, entry.name))) for entry in entries[part.key]])
            for part in game.parts
            if part.in_profile and entries[part.key]
        ],
        "for_paper": [
            (rating, [(roll, _unhurt_odds(game, rating, roll)) for roll in rating.rollables])
            for rating in situation.shown_ratings
        ],
        "is_fallen": game.combat.is_fallen(character),
    }


def _unhurt_odds(game: AnyGame, rating: Rating, rollable: Rollable) -> Odds:
    """A printout outlasts the wounds of the day."""
    return plain_odds(game, replace(rollable, own_rating=replace(rating, current=rating.full).term))
