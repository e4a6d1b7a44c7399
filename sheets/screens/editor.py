"""Edit mode: every field of a sheet, each a small form that saves itself."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse

from sheets.events.codec import payload_of
from sheets.events.history import has_begun_play
from sheets.events.silent import FieldSaved
from sheets.games.documents import entries_of
from sheets.games.parts import Part
from sheets.models import Change, Event, Version
from sheets.screens.fields import SavedField, versions_by_place
from sheets.screens.panels import Context, Panel, panel, swap
from sheets.screens.state import TableState


def _saved_rows(panel: Panel, state: TableState, events: Sequence[Event]) -> str | None:
    """After nothing but saves, the rows that those changed."""
    saves = [save for event in events if isinstance(save := payload_of(event), FieldSaved)]
    if len(saves) < len(events):
        return None
    game, character = state.game, panel.situation(state).character
    base = reverse("edit", args=[state.table.key, character.pk])
    versions, swaps = versions_by_place(state.table), []
    for part in (game.basics, *game.parts):
        changed = {pk for save in saves if save.part == part.key for pk in save.rows}
        for entry in part.rows(character) if changed else ():
            if entry.pk in changed:
                row = _row(base, part, entry, versions)
                html = render_to_string(
                    "editor/row.html", {"row": row, "revision": state.table.last_event}
                )
                swaps.append(swap(row["id"], html.strip()))
    return "".join(swaps)


def _row(base: str, part: Part, entry: Any, versions: Mapping[str, list[Version]]) -> Context:
    fields = [saved_field(base, part, entry.pk, name) for name in part.editable]
    return {
        "id": f"{part.key}-{entry.pk}",
        "url": f"{base}{part.key}/{entry.pk}/",
        "part": part,
        "name": entry.name,
        "fields": [f.draw(getattr(entry, f.name), versions.get(f.place, ())) for f in fields],
    }


@panel(Change.CHARACTER, per_character=True, patch=_saved_rows)
def editor(panel: Panel, state: TableState) -> Context:
    game, character = state.game, panel.situation(state).character
    base = reverse("edit", args=[state.table.key, character.pk])
    versions = versions_by_place(state.table)
    sections = [
        {
            "part": part,
            "url": f"{base}{part.key}/",
            "rows": [_row(base, part, entry, versions) for entry in part.rows(character)],
            "new": _asked(part) if part.noun else None,
        }
        for part in (game.basics, *game.parts)
    ]
    removed = [
        (entry, f"{base}{part.key}/{entry.pk}/")
        for part in game.parts
        for entry in part.entries(character, removed=True)
    ]
    return {"sections": sections, "removed": removed}


@panel(Change.CHARACTER | Change.FIRST_ROLL | Change.FIGHT, per_character=True)
def starting_rules(panel: Panel, state: TableState) -> Context:
    """Hints, until play begins, which it can with the initiative for a fight."""
    game, character = state.game, panel.situation(state).character
    if has_begun_play(character):
        return {}
    return {"hints": game.hints(character, entries_of(game, character))}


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
