"""The log as plain lines, for the recap, the downloads and Discord."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet

from sheets.access import Sight, Viewer, in_sight_of, sight
from sheets.models import Event, Table
from sheets.models.event import scene_headings
from sheets.screens import log

BATCH = 200


@dataclass(frozen=True, slots=True)
class LogLine:
    """An entry as one viewer may see it."""

    number: int
    time: datetime
    kind: str
    by: str
    text: str
    character: str
    skill: str
    faces: str
    verdict: str
    tally: str
    arithmetic: str
    tags: tuple[str, ...]
    undone: bool

    @classmethod
    def of(cls, event: Event, seen: Sight) -> "LogLine":
        get = log.visible(event, seen).get
        return cls(
            event.number,
            event.created,
            event.kind,
            get("by", ""),
            f"{get('deed', '')} {get('subject', '')}".strip(),
            get("character", ""),
            get("skill", ""),
            " ".join(get("faces", "")),
            get("verdict") or "",
            get("tally", ""),
            get("arithmetic", ""),
            (*get("limits", ()), *get("tags", ())),
            event.undone,
        )

    def markdown(self, escape: Callable[[str], str]) -> str:
        """Whatever people typed goes through `escape`, and never starts the line."""
        match self.kind:
            case Event.Kind.SCENE:
                body = f"Scene: {escape(self.text)}" if self.undone else f"## {escape(self.text)}"
            case Event.Kind.ROLL:
                body = f"**{escape(self.character)}** rolled {escape(self.skill)}"
                if self.tally:
                    verdict = f"**{self.verdict}**, " if self.verdict else ""
                    body += f": {verdict}{self.tally} `{self.faces}` · {escape(self.arithmetic)}"
            case _:
                colon = ":" if self.kind == Event.Kind.NOTE else ""
                body = f"**{escape(self.by)}**{colon} {escape(self.text)}"
        tags = f" ({', '.join(self.tags)})" if self.tags else ""
        return f"~~{body}~~{tags}" if self.undone else body + tags

    @property
    def is_heading(self) -> bool:
        return self.kind == Event.Kind.SCENE and not self.undone


@dataclass(frozen=True)
class Story:
    """What a viewer may read of a table's log, oldest first, perhaps for one character."""

    table: Table
    viewer: Viewer
    character_id: int | None = None

    def events(self, after: int = 0) -> QuerySet[Event]:
        events = log.logged(self.table).filter(in_sight_of(self.viewer), number__gt=after)
        if self.character_id:
            events = events.filter(Q(character_id=self.character_id) | Q(kind=Event.Kind.SCENE))
        return events.order_by("number")

    def lines(self, after: int, most: int) -> list[LogLine]:
        return [LogLine.of(event, sight(self.viewer, event)) for event in self.events(after)[:most]]

    def batches(self) -> Iterator[list[LogLine]]:
        """Each is its own query, so a slow reader holds no cursor and no transaction."""
        after = 0
        while lines := self.lines(after, BATCH):
            yield lines
            after = lines[-1].number

    def scenes(self) -> list[LogLine]:
        return [
            LogLine.of(event, sight(self.viewer, event)) for event in scene_headings(self.table)
        ]
