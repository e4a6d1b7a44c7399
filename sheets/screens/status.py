"""The rest of a sheet: what changes in play, and what is only read."""

from sheets.games.documents import entries_of
from sheets.models import Change
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.state import TableState


@panel(Change.CHARACTER, per_character=True)
def trackers(panel: Panel, state: TableState) -> Context:
    return {"trackers": state.game.trackers(panel.situation(state).character)}


@panel(Change.CHARACTER, per_character=True)
def profile(panel: Panel, state: TableState) -> Context:
    game, character = state.game, panel.situation(state).character
    entries = entries_of(game, character)
    return {
        "character": character,
        "facts": [(label, value) for label, value in game.facts(character) if value != ""],
        "lists": [(p, entries[p.key]) for p in game.parts if p.in_profile and entries[p.key]],
    }
