"""The log from its start, for the recap, the downloads and Discord."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from sheets.access import Viewer, in_sight_of, sight
from sheets.events.codec import of_kind
from sheets.events.history import standing
from sheets.events.play import Scene
from sheets.models import Event, Table
from sheets.screens import log
from sheets.screens.entries import LogEntry

BATCH = 200


@dataclass(frozen=True)
class Story:
    """What a viewer may read of a table's log, oldest first, perhaps for one character."""

    table: Table
    viewer: Viewer
    character_id: int | None = None

    def events(self, after: int = 0) -> QuerySet[Event]:
        events = log.logged(self.table).filter(in_sight_of(self.viewer), number__gt=after)
        if self.character_id:
            events = events.filter(Q(character_id=self.character_id) | of_kind(Scene))
        return events.order_by("number")

    def entries(self, after: int, most: int) -> list[LogEntry]:
        return self.read(self.events(after)[:most])

    def batches(self) -> Iterator[list[LogEntry]]:
        """Each is its own query, so a slow reader holds no cursor and no transaction."""
        after = 0
        while events := list(self.events(after)[:BATCH]):
            yield self.read(events)
            after = events[-1].number

    def scenes(self) -> list[LogEntry]:
        return self.read(standing(self.table, Scene))

    def read(self, events: Iterable[Event]) -> list[LogEntry]:
        return list(filter(None, (LogEntry.of(e, sight(self.viewer, e)) for e in events)))
