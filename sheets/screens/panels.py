"""Panels: the regions of a page that the stream keeps current."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from sheets.games.situation import Situation
from sheets.models import Change
from sheets.screens.state import TableState

Context = dict[str, Any]


@dataclass(frozen=True, eq=False)
class PanelKind:
    name: str
    shows: Change
    context: Callable[["Panel", TableState], Context]
    per_character: bool
    per_role: bool


@dataclass(frozen=True)
class Panel:
    """Equal panels look the same to everyone who has them, so each is drawn once."""

    kind: PanelKind
    character_id: int = 0
    is_gm: bool = False

    @property
    def id(self) -> str:
        return f"{self.kind.name}-{self.character_id}" if self.character_id else self.kind.name

    def shows(self, changes: Change, character_id: int | None) -> bool:
        if character_id not in (None, self.character_id):
            changes &= ~(Change.ODDS | Change.CHARACTER)
        return bool(changes & self.kind.shows)

    def situation(self, state: TableState) -> Situation:
        situation = state.situation(self.character_id)
        if situation is None:
            raise LookupError(f"Character {self.character_id} has left the table.")
        return situation

    def draw(self, state: TableState) -> SafeString:
        """The browser keeps the copy with the highest `data-rev`, whichever arrives last."""
        context = {"table": state.table, "game": state.game, "panel": self}
        inner = render_to_string(
            f"panels/{self.kind.name}.html", context | self.kind.context(self, state)
        )
        return format_html(
            '<div id="{}" class="{}" data-rev="{}">{}</div>',
            self.id,
            self.kind.name,
            state.table.last_event,
            inner,
        )

    def update(self, state: TableState) -> SafeString:
        return swap(self.id, self.draw(state))


def panel(
    shows: Change, per_character: bool = False, per_role: bool = False
) -> Callable[[Callable[[Panel, TableState], Context]], PanelKind]:
    """Declare a kind of panel from its context. Its template has the function's name."""
    return lambda context: PanelKind(context.__name__, shows, context, per_character, per_role)


def swap(element_id: str, html: str, style: str = "outerMorph") -> SafeString:
    """HTML, already escaped, addressed to one element of the page."""
    return mark_safe(f'<hx-partial id="{element_id}" hx-swap="{style}">{html}</hx-partial>')
