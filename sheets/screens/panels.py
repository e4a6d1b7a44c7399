"""Panels: the regions of a page that the stream keeps current."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import Http404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from engine.caching import bounded_cache
from sheets.games.situation import Situation
from sheets.models import Change, Event
from sheets.screens.state import TableState

Context = dict[str, Any]
Source = Callable[["Panel", TableState], Context | SafeString]
"""Gives the context for a panel's template, or the panel's content ready drawn."""
Patch = Callable[["Panel", TableState, Sequence[Event]], str | None]
"""Gives swaps for just the pieces of a large panel that some events changed, if it can tell."""

_TABLE_WIDE = ~(Change.ODDS | Change.CHIPS | Change.CHARACTER).value


class Departed(Http404):
    """A panel's character has retired since the table was read. The next update says so."""


@dataclass(frozen=True, eq=False)
class PanelKind:
    name: str
    shows: Change
    source: Source
    per_character: bool
    per_role: bool
    per_seat: bool
    patch: Patch | None = None


@dataclass(frozen=True)
class Panel:
    """Equal panels look the same to everyone who has them, so each is drawn once."""

    kind: PanelKind
    character_id: int = 0
    is_gm: bool = False
    seat_id: int = 0

    @property
    def id(self) -> str:
        return f"{self.kind.name}-{self.character_id}" if self.character_id else self.kind.name

    def shows(self, changes: int, character_id: int | None) -> bool:
        # A roll that uses up a complication takes it from those who were not waited for as well.
        is_shared = changes & Change.COMPLICATIONS.value
        if not is_shared and character_id not in (None, self.character_id):
            changes &= _TABLE_WIDE
        return bool(changes & self.kind.shows.value)

    def situation(self, state: TableState) -> Situation:
        situation = state.situation(self.character_id)
        if situation is None:
            raise Departed
        return situation

    def draw(self, state: TableState) -> SafeString:
        """The browser keeps the copy with the highest `data-rev`, whichever arrives last."""
        name, inner = self.kind.name, self.kind.source(self, state)
        if not isinstance(inner, SafeString):
            context = {"table": state.table, "game": state.game, "panel": self, **inner}
            inner = render_to_string(f"panels/{name}.html", context)
        revision = state.table.last_event
        return mark_safe(f'<div id="{self.id}" class="{name}" data-rev="{revision}">{inner}</div>')

    def update(self, state: TableState) -> SafeString:
        return swap(self.id, self.draw(state))

    def catch_up(self, state: TableState, events: Sequence[Event]) -> str:
        """What brings a copy up to date that has missed only these events."""
        shown = [event for event in events if self.shows(event.changes, event.character_id)]
        pieces = self.kind.patch(self, state, shown) if self.kind.patch else None
        return self.update(state) if pieces is None else pieces


def panel(
    shows: Change,
    per_character: bool = False,
    per_role: bool = False,
    per_seat: bool = False,
    patch: Patch | None = None,
) -> Callable[[Source], PanelKind]:
    """Declare a kind of panel from its source. Its template has the function's name."""
    return lambda source: PanelKind(
        source.__name__, shows, source, per_character, per_role, per_seat, patch
    )


def swap(element_id: str, html: str, style: str = "outerMorph") -> SafeString:
    """HTML, already escaped, addressed to one element of the page."""
    return mark_safe(f'<hx-partial id="{element_id}" hx-swap="{style}">{html}</hx-partial>')


@bounded_cache(megabytes=2)
def route(name: str, *args: str | int) -> str:
    """`reverse`, for addresses that every update needs again."""
    return reverse(name, args=args)
