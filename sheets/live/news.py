"""What each listener at a table has missed, drawn once for all who see it alike."""

import logging
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from functools import cached_property, partial

from django.db import DatabaseError
from django.db.models import QuerySet

from sheets.access import Sight, sight
from sheets.actions.move import Commit
from sheets.live import frames
from sheets.models import Change, Event, Table
from sheets.models.prepared import Select
from sheets.screens import log
from sheets.screens.panels import swap
from sheets.screens.screen import Screen
from sheets.screens.state import TableState

logger = logging.getLogger(__name__)

MAX_REPLAY = 500
"""A listener who is further behind than this gets fresh state in place of a replay."""


@dataclass(frozen=True)
class Want:
    screen: Screen
    credential: str
    """The hash of what let it in: a browser's cookie, or the table screen's link."""
    after: int
    is_new: bool = True
    """It has just connected, so its seat may have changed since it was authorised."""

    def past(self, news: "News") -> "Want":
        return Want(self.screen, self.credential, news.number, is_new=False)


@dataclass(frozen=True)
class News:
    data: bytes
    number: int
    is_last: bool = False


_table = Select(lambda table_id: Table.objects.filter(pk=table_id))


@Select
def _events(table_id: int, after: int, through: int) -> QuerySet[Event]:
    events = Event.objects.filter(table_id=table_id, number__gt=after, number__lte=through)
    return events.order_by("number")


def is_simple(commit: Commit, wants: Collection[Want]) -> bool:
    """Whether the commit is all that these listeners lack, and draws without a query."""
    before = commit.events[0].number - 1
    return not any(event.changes or event.about for event in commit.events) and all(
        want.after == before and not want.is_new for want in wants
    )


def news_for(
    table_id: int, wants: Collection[Want], stirred: Change, commit: Commit | None = None
) -> dict[Want, News]:
    """`stirred` is what has changed without an event."""
    if commit and is_simple(commit, wants):
        table, events = commit
    elif found := _table.first(table_id):
        table, newest = found, found.last_event
        oldest = min((w.after for w in wants if _can_replay(w, table)), default=newest)
        events = _events(table_id, oldest, newest) if oldest < newest else []
        for event in events:
            event.table = table
    else:
        gone = frames.frame("The GM has deleted this table.", event="gone")
        return dict.fromkeys(wants, News(gone, 0, is_last=True))
    edition = Edition(table, events, stirred)
    return {want: edition.news(want) for want in wants}


def _can_replay(want: Want, table: Table) -> bool:
    return 0 <= table.last_event - want.after <= MAX_REPLAY


class Edition:
    def __init__(self, table: Table, events: list[Event], stirred: Change) -> None:
        self.table, self.events, self.stirred = table, events, stirred
        self.state = TableState(table)
        self.drawn: dict[Hashable, str] = {}
        if any(event.character_id is None and event.changes for event in events):
            _ = self.state.characters  # Several sheets are about to be drawn: read them together.

    def news(self, want: Want) -> News:
        screen, newest = want.screen, self.table.last_event
        events = [event for event in self.events if event.number > want.after]
        replays = _can_replay(want, self.table)
        unsure = want.is_new or not replays or any(e.changes & Change.SEATS.value for e in events)
        if unsure and (farewell := self.farewell(want)):
            return News(farewell, newest, is_last=True)
        if not replays:
            return News(frames.RESET + frames.frame(self.everything(screen), number=newest), newest)
        stirred = self.stirred | Change.PRESENCE if want.is_new else self.stirred
        html = self.entries(screen, events) + self.panels(screen, events, stirred)
        return News(frames.frame(html, number=newest) if html else b"", newest)

    def farewell(self, want: Want) -> bytes:
        """The last frame for a listener who may no longer have this screen."""
        viewer = want.screen.viewer
        if viewer.seat_id is None:
            current = want.credential == self.table.screen_hash
            return b"" if current else frames.frame("The GM has reset this link.", event="gone")
        seat = self.state.seats.get(viewer.seat_id or 0)
        if seat is None:
            return frames.frame("The GM has removed you from this table.", event="gone")
        if (want.credential, seat.pk) not in self.state.devices:
            return frames.frame("Your seat has moved to another device.", event="gone")
        if seat.is_gm != viewer.is_gm:
            return frames.frame(self.table.get_absolute_url(), event="leave")
        return b"" if want.screen.is_open_to_viewer(self.state) else frames.PARTED

    def entries(self, screen: Screen, events: list[Event]) -> str:
        if not screen.layout.has_log:
            return ""
        logged = [event for event in events if event.kind != Event.Kind.SILENT]
        drawn = "".join(self.entry(screen, event) for event in reversed(logged))
        html = swap("log", drawn, "afterbegin") if drawn else ""
        marked = [self.marked[event.about] for event in logged if event.about]
        for event in marked:
            html += swap(f"event-{event.number}", self.entry(screen, event), "outerHTML")
        return html + self.dock(screen, logged, bool(marked))

    @cached_property
    def marked(self) -> dict[int, Event]:
        """The events that these ones reveal, void or undo."""
        numbers = [event.about for event in self.events if event.about]
        return {event.number: event for event in self.table.events.filter(number__in=numbers)}

    def entry(self, screen: Screen, event: Event) -> str:
        seen = (sight(screen.viewer, event), screen.viewer.is_gm)
        return self.once((event.number, seen), partial(log.entry, event, *seen))

    def dock(self, screen: Screen, events: list[Event], corrected: bool) -> str:
        whose = screen.character_id
        if not screen.layout.has_dock:
            return ""
        if corrected:
            return log.dock_update(whose, *log.latest_roll(self.table, screen.viewer, whose))
        for event in reversed(events):
            if event.kind == Event.Kind.ROLL and whose in (0, event.character_id):
                seen = sight(screen.viewer, event)
                if seen is not Sight.NOTHING:
                    draw = partial(log.dock_update, whose, event, seen)
                    return self.once(("dock", whose, event.number, seen), draw)
        return ""

    def panels(self, screen: Screen, events: list[Event], stirred: Change) -> str:
        changes = [(e.changes, e.character_id) for e in events if e.changes]
        if stirred:
            changes.append((stirred.value, None))
        if not changes:
            return ""
        stale = [p for p in screen.panels if any(p.shows(*change) for change in changes)]
        return "".join(self.once(panel, partial(panel.update, self.state)) for panel in stale)

    def everything(self, screen: Screen) -> str:
        html = "".join(self.once(p, partial(p.update, self.state)) for p in screen.panels)
        if screen.layout.has_log:
            html += swap("log", log.page(self.table, screen.viewer), "innerHTML")
        return html + self.dock(screen, [], corrected=True)

    def once(self, key: Hashable, draw: Callable[[], str]) -> str:
        """Draw a fragment for the first who needs it. One that fails holds up no other."""
        if key not in self.drawn:
            try:
                self.drawn[key] = draw()
            except DatabaseError:
                raise
            except Exception:
                logger.exception("Could not draw %s", key)
                self.drawn[key] = ""
        return self.drawn[key]
