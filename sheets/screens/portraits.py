"""Portraits. Each is defined once on a page, and every face of its character refers to it."""

from typing import NamedTuple

from sheets import access, limits, pictures
from sheets.models import Change
from sheets.screens.panels import Context, Panel, panel, route
from sheets.screens.state import TableState


class Portrait(NamedTuple):
    character_id: int | str
    is_foe: bool
    address: str


@panel(Change.PARTY, per_role=True)
def portraits(panel: Panel, state: TableState) -> Context:
    """Retired characters are included, since their rolls are still in the log."""
    table = state.table
    stored = table.pictures.filter(handout=None).select_related("character").order_by("pk")
    return {
        "portraits": [
            Portrait(character.pk, character.is_npc, route("picture", table.key, picture.key))
            for picture in stored.only("key", "table", "character__is_npc", "character__hidden")
            if (character := picture.character) and access.sees(panel.is_gm, character)
        ]
    }


@panel(Change.PARTY | Change.CHARACTER, per_character=True)
def portrait_field(panel: Panel, state: TableState) -> Context:
    return {
        "character": panel.situation(state).character,
        "has_portrait": state.table.pictures.filter(character=panel.character_id).exists(),
        "max_bytes": limits.PICTURE_BYTES,
        "too_large": pictures.TOO_LARGE,
    }
