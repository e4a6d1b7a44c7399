"""Edit mode: every field of a sheet, each a small form that saves itself."""

from typing import Any

from django.urls import reverse
from django.utils.safestring import SafeString

from sheets.games.documents import entries_of
from sheets.games.parts import Part
from sheets.models import Change
from sheets.screens.fields import SavedField, versions_by_place
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.state import TableState


@panel(Change.CHARACTER, per_character=True)
def editor(panel: Panel, state: TableState) -> Context:
    game, character = state.game, panel.situation(state).character
    entries = entries_of(game, character)
    base = reverse("edit", args=[state.table.key, character.pk])
    versions = versions_by_place(state.table)

    def draw(part: Part, entry: Any, name: str) -> SafeString:
        field = saved_field(base, part, entry.pk, name)
        return field.draw(getattr(entry, name), versions.get(field.place, ()))

    sections = [
        {
            "part": part,
            "url": f"{base}{part.key}/",
            "rows": [
                (entry, [draw(part, entry, name) for name in part.editable])
                for entry in entries.get(part.key, [character])
            ],
            "new": _asked(part) if part.noun else None,
        }
        for part in (game.basics, *game.parts)
    ]
    removed = [
        (entry, f"{base}{part.key}/{entry.pk}/")
        for part in game.parts
        for entry in part.entries(character, removed=True)
    ]
    return {"sections": sections, "removed": removed, "hints": game.hints(character, entries)}


@panel(Change.PARTY, per_character=True, per_role=True)
def ownership(panel: Panel, state: TableState) -> Context:
    return {"character": panel.situation(state).character, "seats": state.seats.values()}


def _asked(part: Part) -> list[Any]:
    form = part.form(auto_id=f"new-{part.key}-%s")
    return [form[name] for name in part.asks]


def saved_field(base: str, part: Part, entry_id: int, name: str) -> SavedField:
    """`base` is the address of the character's Edit page."""
    url = f"{base}{part.key}/{entry_id}/{name}/"
    return SavedField(f"{part.key}-{entry_id}-{name}", url, part.form, name)
