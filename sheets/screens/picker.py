"""The characters that a seat can choose from."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from sheets.access import Viewer
from sheets.events.codec import of_kind
from sheets.events.rolls import Roll
from sheets.games.documents import Entries, NewCharacter, entries_of, read_document
from sheets.games.parts import Part
from sheets.games.ready_made import ready_made
from sheets.games.registry import AnyGame
from sheets.models import Change, Character
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.state import TableState


@dataclass(frozen=True)
class Preview:
    """A sheet at a glance, for someone who is deciding whether to play it."""

    character: Character
    description: str
    condition: str
    lists: list[tuple[Part, list[Any]]]

    @classmethod
    def of(cls, game: AnyGame, character: Character, entries: Entries) -> "Preview":
        lists = [(part, entries[part.key]) for part in game.parts if entries[part.key]]
        return cls(character, game.describe(character), game.condition(character), lists)

    @classmethod
    def of_unsaved(cls, game: AnyGame, new: NewCharacter) -> "Preview":
        for part in game.parts:
            new.character.loaded.setdefault(type(part.blank()), []).extend(new.entries[part.key])
        return cls.of(game, new.character, new.entries)


@cache
def _ready_made(game: AnyGame) -> list[Preview]:
    sheets = (read_document(game, document) for document in ready_made(game.slug).values())
    return [Preview.of_unsaved(game, new) for new in sheets]


def _just_picked(own: list[Character], state: TableState) -> Character | None:
    """A player's latest character, until it has rolled."""
    if own and not state.table.events.filter(of_kind(Roll), character=own[-1]).exists():
        return own[-1]
    return None


@panel(Change.PARTY, per_role=True, per_seat=True)
def offers(panel: Panel, state: TableState) -> Context:
    game, viewer = state.game, Viewer(panel.seat_id, panel.is_gm)
    party = [character for character in state.characters.values() if not character.is_npc]
    own = [character for character in party if character.seat_id == panel.seat_id]
    prepared = [] if panel.is_gm else [c for c in party if c.seat_id is None]
    by_name = {character.name: character for character in party}
    ready = [(preview, by_name.get(preview.character.name)) for preview in _ready_made(game)]
    retired = state.table.characters.filter(retired=True).order_by("-pk")
    return {
        "seat": state.seats.get(panel.seat_id),
        "own": own,
        "swappable": None if panel.is_gm else _just_picked(own, state),
        "prepared": [Preview.of(game, c, entries_of(game, c)) for c in prepared],
        "ready_made": [
            (preview, taken, taken and state.seats.get(taken.seat_id or 0))
            for preview, taken in ready
            if taken not in prepared
        ],
        "retired": [character for character in retired if viewer.plays(character)],
    }
