"""Screens: which panels a page is made of. A page and its stream name the same screen."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.safestring import SafeString

from sheets.access import Viewer
from sheets.models import Table
from sheets.screens import (
    clocks,
    complications,
    discord,
    display,
    editor,
    fight,
    handouts,
    log,
    picker,
    portraits,
    prompts,
    roster,
    scenes,
    settings,
    sheet,
    status,
    title,
)
from sheets.screens.panels import Context, Panel, PanelKind
from sheets.screens.state import TableState


@dataclass(frozen=True)
class Layout:
    panels: tuple[PanelKind, ...]
    for_gm: bool = False
    has_character: bool = True
    has_log: bool = True
    rereads: bool = False
    """The page fetches itself again when told that the log has changed."""
    first_entries: Callable[[Table, Viewer], SafeString] = log.page


def _plain(*panels: PanelKind, for_gm: bool = False, rereads: bool = False) -> Layout:
    """A page away from play, with no character or log."""
    return Layout(panels, for_gm, False, False, rereads)


_SHEET = (
    portraits.portraits,
    status.vitals, sheet.armed, sheet.strip, sheet.rolls, sheet.chips, sheet.real_dice,
    prompts.prompts, fight.turn, status.profile, log.note_audience, sheet.roll_audience,
    clocks.clocks, clocks.clock_glance,
)  # fmt: skip
_PORTRAIT = (portraits.portraits, portraits.portrait_field)
_EDIT = (
    *_PORTRAIT,
    status.heading,
    editor.editor,
    editor.starting_rules,
    editor.ownership,
    prompts.wanted,
)
_CONTROLS = (complications.complications, complications.suggestions, complications.targets)
_GM = (
    portraits.portraits,
    roster.roster,
    roster.quick_rolls,
    scenes.scene_in_play,
    title.title,
    prompts.pending,
    clocks.gm_clocks,
    discord.discord_trouble,
    fight.acting,
    fight.combat_button,
    log.note_audience,
    *_CONTROLS,
)
LAYOUTS = {
    "sheet": Layout((roster.party, roster.attendance, roster.company, *_SHEET)),
    "edit": Layout(_EDIT, has_log=False),
    "portrait": Layout(_PORTRAIT, has_log=False),
    "gm": Layout(_GM, for_gm=True, has_character=False),
    "display": Layout(
        (portraits.portraits, handouts.exhibit, display.overview, clocks.clocks),
        has_character=False,
        first_entries=display.entries,
    ),
    "solo": Layout((*_CONTROLS, *(p for p in _SHEET if p is not sheet.roll_audience)), for_gm=True),
    "demo": Layout((*_CONTROLS, *_SHEET), for_gm=True),
    "settings": _plain(
        settings.way_back,
        settings.seats,
        settings.table_options,
        discord.discord_status,
        for_gm=True,
    ),
    "seat": _plain(settings.way_back, settings.seats),
    "pick": _plain(settings.way_back, picker.offers, portraits.portraits),
    "prepare": _plain(settings.way_back, scenes.scene_list, for_gm=True),
    "notes": _plain(settings.way_back, handouts.party_notes, handouts.shown_handouts),
    "story": _plain(rereads=True),
    "plain": _plain(),
}


@dataclass(frozen=True)
class Screen:
    name: str
    viewer: Viewer
    character_id: int = 0
    is_solo: bool = False
    """A stream notes this, to word its farewell when the table is no longer there to ask."""

    @property
    def layout(self) -> Layout:
        return LAYOUTS[self.name]

    @property
    def panels(self) -> list[Panel]:
        for_gms = (settings.knocks,) if self.viewer.is_gm and not self.is_solo else ()
        return [self.panel(kind) for kind in (*self.layout.panels, *for_gms)]

    def panel(self, kind: PanelKind) -> Panel:
        character_id = self.character_id if kind.per_character else 0
        seat_id = (self.viewer.seat_id or 0) if kind.per_seat else 0
        return Panel(kind, character_id, kind.per_role and self.viewer.is_gm, seat_id)

    def is_open_to_viewer(self, state: TableState) -> bool:
        if self.layout.for_gm and not self.viewer.is_gm:
            return False
        if not self.layout.has_character:
            return True
        situation = state.situation(self.character_id)
        return situation is not None and self.viewer.plays(situation.character)

    def context(self, state: TableState) -> Context:
        """What a whole page needs."""
        table = state.table
        query = urlencode({"screen": self.name, "character": self.character_id})
        context = {
            "table": table,
            "game": state.game,
            "viewer": self.viewer,
            "stamp": state.stamp,
            "character_id": self.character_id,
            "stream": f"{reverse('stream', args=[table.key])}?{query}",
            "panels": {panel.kind.name: panel.draw(state) for panel in self.panels},
        }
        if self.layout.has_log:
            context["log"] = self.layout.first_entries(table, self.viewer)
        return context
