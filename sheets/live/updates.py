"""What each listener at a table has missed, drawn once for all who see it alike."""

import logging
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from functools import partial

from django.db import DatabaseError
from django.utils.functional import cached_property

from sheets.access import sight
from sheets.events.codec import payload_of
from sheets.events.table import DeviceSignedOut
from sheets.live import frames
from sheets.models import Change, Event, Table
from sheets.models.sql import Query
from sheets.models.table import table_by_id
from sheets.screens import log
from sheets.screens.entries import LogEntry
from sheets.screens.panels import Departed, Panel, swap
from sheets.screens.screen import Screen
from sheets.screens.state import TableState

logger = logging.getLogger(__name__)

MAX_REPLAY = 500
"""A listener who is further behind than this gets fresh state in place of a replay."""


@dataclass(frozen=True)
class Subscriber:
    """A stream's screen, and the number of the last event that it has been sent."""

    screen: Screen
    credential: str
    """The hash of what let it in: a browser's cookie, or the table screen's link."""
    after: int
    is_new: bool = True
    """It has just connected, so its seat may have changed since it was authorised."""

    def past(self, update: "Update") -> "Subscriber":
        return Subscriber(self.screen, self.credential, update.number, is_new=False)


@dataclass(frozen=True)
class Update:
    """The bytes that bring a stream up to the event `number`."""

    data: bytes
    number: int
    is_last: bool = False


_events = Query(Event, "WHERE table_id = %s AND number > %s AND number <= %s ORDER BY number")


def updates_for(
    table_id: int, subscribers: Collection[Subscriber], also_changed: Change
) -> dict[Subscriber, Update]:
    """What each subscriber has missed. `also_changed` is what has changed without an event."""
    table = table_by_id.first(table_id)
    if table is None:
        is_solo = any(subscriber.screen.is_solo for subscriber in subscribers)
        why = "This sheet has been deleted." if is_solo else "The GM has deleted this table."
        gone = frames.frame(why, event="gone")
        return dict.fromkeys(subscribers, Update(gone, 0, is_last=True))
    newest = table.last_event
    oldest = min((s.after for s in subscribers if _can_replay(s, table)), default=newest)
    events = _events(table_id, oldest, newest) if oldest < newest else []
    for event in events:
        event.table = table
    renderer = UpdateRenderer(table, events, also_changed)
    return {subscriber: renderer.update(subscriber) for subscriber in subscribers}


def _can_replay(subscriber: Subscriber, table: Table) -> bool:
    return max(0, table.last_event - MAX_REPLAY) <= subscriber.after <= table.last_event


def _changes_story(screen: Screen, events: list[Event]) -> bool:
    return any(
        e.about or e.changes & Change.TABLE.value or LogEntry.of(e, sight(screen.viewer, e))
        for e in events
    )


class UpdateRenderer:
    """Draws one table's new events for its subscribers, each fragment only once."""

    def __init__(self, table: Table, events: list[Event], also_changed: Change) -> None:
        self.table, self.events, self.also_changed = table, events, also_changed
        self.state = TableState(table)
        self.drawn: dict[Hashable, str] = {}
        if any(event.character_id is None and event.changes for event in events):
            _ = self.state.characters  # Several sheets are about to be drawn: read them together.

    def update(self, subscriber: Subscriber) -> Update:
        screen, newest = subscriber.screen, self.table.last_event
        events = [event for event in self.events if event.number > subscriber.after]
        replays = _can_replay(subscriber, self.table)
        unsure = (
            subscriber.is_new or not replays or any(e.changes & Change.SEATS.value for e in events)
        )
        if unsure and (farewell := self.farewell(subscriber)):
            return Update(farewell, newest, is_last=True)
        if not replays:
            return Update(
                frames.RESET + frames.frame(self.everything(screen), place=self.place), newest
            )
        also_changed = (
            self.also_changed | Change.PRESENCE if subscriber.is_new else self.also_changed
        )
        html = self.entries(screen, events) + self.panels(screen, events, also_changed)
        has_news = html or (screen.layout.rereads and _changes_story(screen, events))
        return Update(frames.frame(html, place=self.place) if has_news else b"", newest)

    @cached_property
    def place(self) -> str:
        """Where a page that has this update resumes from."""
        return (
            f"{self.table.last_event}-{self.events[-1].stamp if self.events else self.state.stamp}"
        )

    def farewell(self, subscriber: Subscriber) -> bytes:
        """The last frame for a listener who may no longer have this screen."""
        viewer = subscriber.screen.viewer
        if viewer.seat_id is None:
            current = subscriber.credential == self.table.screen_hash
            return b"" if current else frames.frame("The GM has reset this link.", event="gone")
        seat = self.state.seats.get(viewer.seat_id or 0)
        if seat is None:
            return frames.frame("The GM has removed you from this table.", event="gone")
        if (subscriber.credential, seat.pk) not in self.state.devices:
            if any(isinstance(payload_of(event), DeviceSignedOut) for event in self.events):
                return frames.frame("This device has been signed out.", event="gone")
            what = "sheet" if self.table.is_solo else "seat"
            return frames.frame(f"Your {what} has moved to another device.", event="gone")
        if seat.is_gm != viewer.is_gm:
            return frames.frame(self.table.get_absolute_url(), event="leave")
        return b"" if subscriber.screen.is_open_to_viewer(self.state) else frames.PARTED

    def entries(self, screen: Screen, events: list[Event]) -> str:
        if not screen.layout.has_log:
            return ""
        drawn = "".join(self.entry(screen, event) for event in reversed(events))
        html = swap("log", drawn, "afterbegin") if drawn else ""
        # An entry that is itself among these events has just been drawn as it now is.
        earlier = {e.about for e in events if e.about and e.about < events[0].number}
        for number in sorted(earlier):
            event = self.changed[number]
            entry = self.entry(screen, event)
            if event.revealed and entry:
                # The page may never have had it. `log.js` finds its place.
                html += swap("log", entry, "beforeend")
            else:
                html += swap(f"event-{number}", entry, "outerHTML")
        return html

    @cached_property
    def changed(self) -> dict[int, Event]:
        """The earlier events that these ones have changed, by number."""
        numbers = [event.about for event in self.events if event.about]
        return {event.number: event for event in self.table.events.filter(number__in=numbers)}

    def entry(self, screen: Screen, event: Event) -> str:
        view = (sight(screen.viewer, event), log.offered(screen.viewer, event))
        return self.once((event.number, view), partial(log.entry, event, *view))

    def panels(self, screen: Screen, events: list[Event], also_changed: Change) -> str:
        changes = [(e.changes, e.character_id) for e in events if e.changes]
        if also_changed:
            changes.append((also_changed.value, None))
        if not changes:
            return ""
        stale = [p for p in screen.panels if any(p.shows(*change) for change in changes)]
        return "".join(self.panel(panel, events, also_changed) for panel in stale)

    def panel(self, panel: Panel, events: list[Event], also_changed: Change) -> str:
        if panel.kind.patch and not panel.shows(also_changed.value, None):
            return self.once((panel, events[0].number), partial(panel.catch_up, self.state, events))
        return self.once(panel, partial(panel.update, self.state))

    def everything(self, screen: Screen) -> str:
        html = "".join(self.once(p, partial(p.update, self.state)) for p in screen.panels)
        if screen.layout.has_log:
            html += swap("log", screen.layout.first_entries(self.table, screen.viewer), "innerHTML")
        return html

    def once(self, key: Hashable, draw: Callable[[], str]) -> str:
        """Draw a fragment for the first who needs it. One that fails holds up no other."""
        if key not in self.drawn:
            try:
                self.drawn[key] = draw()
            except Departed:
                self.drawn[key] = ""
            except DatabaseError:
                raise
            except Exception:
                logger.exception("Could not draw %s", key)
                self.drawn[key] = ""
        return self.drawn[key]
