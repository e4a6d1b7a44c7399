"""Edit mode: every field of a sheet, each a small form that saves itself."""

from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from sheets.games.documents import entries_of
from sheets.games.parts import Part
from sheets.models import Change
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.state import TableState


@panel(Change.CHARACTER, per_character=True)
def editor(panel: Panel, state: TableState) -> Context:
    game, character = state.game, panel.situation(state).character
    entries = entries_of(game, character)
    base = reverse("edit", args=[state.table.key, character.pk])
    sections = [
        {
            "part": part,
            "url": f"{base}{part.key}/",
            "rows": [
                (entry, [field(base, part, entry, name) for name in part.editable])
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


def field(base: str, part: Part, entry: Any, name: str) -> SafeString:
    value = part.form.base_fields[name].prepare_value(getattr(entry, name))
    return _field(base, part, entry.pk, name, value)


def field_id(part: Part, entry_id: int, name: str) -> str:
    return f"{part.key}-{entry_id}-{name}"


@lru_cache(maxsize=4096, typed=True)
def _field(base: str, part: Part, entry_id: int, name: str, value: Any) -> SafeString:
    form = part.form(initial={name: value}, auto_id=f"{field_id(part, entry_id, '%s')}-input")
    context = {
        "id": field_id(part, entry_id, name),
        "url": f"{base}{part.key}/{entry_id}/{name}/",
        "field": form[name],
    }
    return render_to_string("editor/field.html", context)
