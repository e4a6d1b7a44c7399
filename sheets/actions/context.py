"""The one write path: lock the table, read, change, and record an event, in one transaction."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec

from django.db import OperationalError, connection, transaction
from django.dispatch import Signal
from django.http import Http404

from sheets import access, limits
from sheets.actions.rate_limits import spend
from sheets.games.registry import AnyGame, game_of
from sheets.games.situation import Situation
from sheets.models import Change, Character, Event, Seat, Table, Visibility
from sheets.models.complication import in_play
from sheets.models.sql import Query, insert, update
from sheets.models.table import table_by_id

table_changed = Signal()
"""Sent after a commit, with `table_id` and, unless the table is gone, the `commit`."""

CHANNEL = "sixfold"
PROCESS = secrets.token_hex(6)
"""On PostgreSQL a commit also notifies the channel, naming the table and this process."""

LOCK_WAIT = 1.5
_sqlite_writer = threading.RLock()

_tapped = Query(Event, "WHERE seat_id = %s AND tap = %s")

Args = ParamSpec("Args")


class Commit(NamedTuple):
    """A table as a move left it, and that move's events."""

    table: Table
    events: list[Event]


@dataclass(frozen=True)
class Tap:
    """One press of a button. However often it is sent, it acts once."""

    seat: Seat
    key: str


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. SQLite's own waiting polls, so this process's writers queue on a lock."""
    queued = connection.vendor == "sqlite"
    if queued and not _sqlite_writer.acquire(timeout=LOCK_WAIT):
        raise OperationalError("database is locked")
    try:
        with transaction.atomic():
            yield
    finally:
        if queued:
            _sqlite_writer.release()


@dataclass
class ActionContext:
    """An action in progress, with its table locked."""

    table: Table
    seat: Seat
    key: str
    recorded: list[Event] = field(default_factory=list)

    @property
    def game(self) -> AnyGame:
        return game_of(self.table)

    def character(self, character_id: int) -> Character:
        """A character that this seat may play."""
        return access.playable(self.seat, self.game.character(self.table.pk, character_id))

    def in_sight(self, character_id: int) -> Character:
        return access.in_sight(self.seat, self.game.character(self.table.pk, character_id))

    def situation(self, character: Character) -> Situation:
        return Situation(self.game, character, in_play(self.table.pk))

    def record(
        self,
        kind: Event.Kind,
        changes: Change,
        character: Character | None = None,
        details: dict[str, Any] | None = None,
        *,
        visibility: Visibility = Visibility.EVERYONE,
        confidant_id: int | None = None,
        about: Event | None = None,
    ) -> Event:
        """Whatever is recorded of a hidden NPC is for the GM alone."""
        if character and character.hidden:
            visibility, confidant_id = Visibility.ONLY_GM, None
        if changes & Change.ODDS and (character is None or character.is_npc):
            changes |= Change.NPC_ODDS
        self.table.last_event += 1
        event = Event(
            table=self.table,
            number=self.table.last_event,
            kind=kind,
            seat=self.seat,
            tap=f"{self.key}/{len(self.recorded)}" if self.recorded else self.key,
            character_id=character.pk if character else None,
            visibility=visibility,
            confidant_id=None if visibility == Visibility.EVERYONE else confidant_id,
            changes=changes.value,
            details={"by": self.seat.name, **(details or {})},
            about=about.number if about else None,
        )
        self.recorded.append(insert(event))
        return event

    def announce(
        self,
        deed: str,
        subject: str,
        changes: Change,
        character: Character | None = None,
        *,
        secret: bool = False,
        undo: dict[str, Any] | None = None,
        about: Event | None = None,
    ) -> Event:
        """Log a sentence that starts with this seat's name: "Ana" "added" "Darkness"."""
        details = {"deed": deed, "subject": subject, **({"undo": undo} if undo else {})}
        visibility = Visibility.ONLY_GM if secret else Visibility.EVERYONE
        return self.record(
            Event.Kind.NEWS, changes, character, details, visibility=visibility, about=about
        )

    def touch(self, changes: Change, character: Character | None = None) -> Event:
        return self.record(Event.Kind.SILENT, changes, character)


def lock(table_id: int) -> Table:
    table = table_by_id.first(table_id, for_update=True)
    if table is None:
        raise Http404
    return table


def _finish(context: ActionContext) -> None:
    update(context.table, "last_event")
    wake_on_commit(context.table, Commit(context.table, context.recorded))


@contextmanager
def server_action(table: Table, seat: Seat) -> Iterator[ActionContext]:
    """A move that no tap's key stands behind. The caller has locked the table."""
    context = ActionContext(table, seat, f"untapped/{table.last_event}")
    yield context
    _finish(context)


def wake_on_commit(table: Table, commit: Commit | None = None) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{table.pk} {PROCESS}"])
    transaction.on_commit(partial(table_changed.send, None, table_id=table.pk, commit=commit))


def action(
    verb: Callable[Concatenate[ActionContext, Args], object],
) -> Callable[Concatenate[Tap, Args], Event]:
    """Run a verb as a move. Returns its first event, which for a repeated tap is the old one."""

    @wraps(verb)
    def run(tap: Tap, /, *args: Args.args, **kwargs: Args.kwargs) -> Event:
        with writing():
            table = lock(tap.seat.table_id)
            seat = still_seated(tap.seat, table)
            context = ActionContext(table, seat, f"{verb.__name__}/{tap.key}")
            if earlier := _tapped.first(seat.pk, context.key):
                return earlier
            seat.rested_at = spend(limits.WRITES_PER_SEAT, seat.rested_at)
            update(seat, "rested_at")
            verb(context, *args, **kwargs)
            _finish(context)
            return context.recorded[0]

    return run


def still_seated(seat: Seat, table: Table) -> Seat:
    # Every change to a seat is an event, so with no new event the seat is as it was read.
    if seat.table.last_event == table.last_event:
        return seat
    current = Seat.objects.filter(pk=seat.pk, removed=False).first()
    if current is None:
        raise Http404
    return current
