"""The one write path: lock the table, read, change, and record an event, in one transaction."""

import re
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.db import OperationalError, connection, transaction
from django.db.models import Model, QuerySet
from django.dispatch import Signal
from django.http import Http404

from sheets import access, limits
from sheets.actions.rate_limits import spend
from sheets.actions.refusals import Refusal
from sheets.actions.storage import check_log
from sheets.events import codec, sessions
from sheets.events.kinds import Payload
from sheets.events.silent import Silent
from sheets.games.registry import AnyGame, game_of
from sheets.games.situation import Situation
from sheets.models import Change, Character, Event, Seat, Table, Visibility, batch
from sheets.models.complication import in_play
from sheets.models.sql import Query, update
from sheets.models.table import table_by_id

table_changed = Signal()
"""Sent after a commit, with `table_id`."""

CHANNEL = "sixfold"
PROCESS = secrets.token_hex(6)
"""On PostgreSQL a commit also notifies the channel, naming the table and this process."""

NUMBERED_TAP = re.compile(r"(\d+)-(\d+)")
"""The key of a tap from an outbox: its page's name, and its number there."""
PAGES_REMEMBERED = 8

LOCK_WAIT = 1.5
LONGEST_WRITE = 20

_tapped = Query(Event, "WHERE seat_id = %s AND tap = %s")

Args = ParamSpec("Args")
Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class Tap:
    """One press of a button. However often it is sent, it acts once."""

    seat: Seat
    key: str


class _Writer:
    """The queue for SQLite's one writer."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.is_working = False
        """Whoever has the turn has the database too, so waiting for them will end."""

    @contextmanager
    def turn(self) -> Iterator[None]:
        latest = time.monotonic() + LONGEST_WRITE
        while not self.lock.acquire(timeout=LOCK_WAIT):
            if not self.is_working or time.monotonic() > latest:
                raise OperationalError("database is locked")
        try:
            self.is_working = False
            yield
        finally:
            self.lock.release()


_sqlite_writer = _Writer()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. SQLite's own waiting polls, so this process's writers queue on a lock."""
    queued = connection.vendor == "sqlite"
    if connection.in_atomic_block:
        with transaction.atomic():
            yield
        return
    turn = _sqlite_writer.turn() if queued else nullcontext()
    with turn, transaction.atomic():
        _sqlite_writer.is_working = True
        yield


@dataclass
class ActionContext:
    """What an action works with: its locked table, who is acting, and the events so far."""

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

    def gms_own(self, rows: QuerySet[Row], gone: str) -> Row:
        """A row that only a GM may act on. `gone` is the refusal if there is none."""
        access.require_gm(self.seat)
        if (row := rows.first()) is None:
            raise Refusal(gone)
        return row

    def situation(self, character: Character) -> Situation:
        return Situation(self.game, character, in_play(self.table.pk))

    def is_fallen(self, character: Character) -> bool:
        return self.game.combat.is_fallen(character)

    def event(self, number: int) -> Event:
        return access.event_in_sight(self.seat, number)

    def record(
        self,
        payload: Payload,
        changes: Change,
        character: Character | None = None,
        *,
        secret: bool = False,
        visibility: Visibility = Visibility.EVERYONE,
        confidant_id: int | None = None,
        about: Event | None = None,
        cause: Event | None = None,
    ) -> Event:
        """Add an event. One that is `secret`, or about a hidden NPC, is for GMs alone."""
        if secret or (character and character.hidden):
            visibility, confidant_id = Visibility.ONLY_GM, None
        if changes & Change.ODDS and (character is None or character.is_npc):
            changes |= Change.NPC_ODDS
        self.table.last_event += 1
        event = Event(
            table=self.table,
            number=self.table.last_event,
            seat=self.seat,
            by=self.seat.name,
            tap=f"{self.key}/{len(self.recorded)}" if self.recorded else self.key,
            character_id=character.pk if character else None,
            visibility=visibility,
            confidant_id=None if visibility == Visibility.EVERYONE else confidant_id,
            changes=changes.value,
            about=about.number if about else None,
            cause=cause.number if cause else None,
        )
        codec.store(event, payload)
        self.table.add_to_log(event.details)
        sessions.keep_time(self.table, event)
        self.recorded.append(batch.add(event))
        return event

    def record_about(self, event: Event, payload: Payload, changes: Change) -> Event:
        """Record a correction, which is as secret as the entry that it corrects."""
        return self.record(
            payload,
            changes,
            about=event,
            visibility=event.audience,
            confidant_id=event.confidant_id,
        )

    @batch.batched()
    def redraw(self, *events: Event) -> None:
        """Have the stream draw some entries again, as they now stand."""
        for event in events:
            self.record(Silent(), Change.NOTHING, about=event)

    def touch(self, changes: Change, character: Character | None = None) -> Event:
        """Record a change that moves panels and stays out of the log."""
        return self.record(Silent(), changes, character)


def lock(table_id: int) -> Table:
    table = table_by_id.first(table_id, for_update=True)
    if table is None:
        raise Http404
    return table


def _finish(context: ActionContext) -> None:
    update(context.table, "last_event", "log_bytes", "session", "played_at")
    wake_on_commit(context.table)


@contextmanager
def server_action(table: Table, seat: Seat) -> Iterator[ActionContext]:
    """The context for a write that has no tap to repeat. The caller has locked the table."""
    context = ActionContext(table, seat, f"untapped/{table.last_event}")
    yield context
    _finish(context)


def wake_on_commit(table: Table) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{table.pk} {PROCESS}"])
    transaction.on_commit(partial(table_changed.send, None, table_id=table.pk))


def action(
    verb: Callable[Concatenate[ActionContext, Args], object],
) -> Callable[Concatenate[Tap, Args], Event]:
    """Run a function under its table's lock, once per tap. Returns the tap's first event."""

    @wraps(verb)
    def run(tap: Tap, /, *args: Args.args, **kwargs: Args.kwargs) -> Event:
        with writing():
            table = lock(tap.seat.table_id)
            seat = still_seated(tap.seat, table)
            context = ActionContext(table, seat, f"{verb.__name__}/{tap.key}")
            if earlier := _tapped.first(seat.pk, context.key):
                return earlier
            check_log(table)
            seat.rested_at = spend(limits.WRITES_PER_SEAT, seat.rested_at)
            _keep_in_order(seat, tap.key)
            update(seat, "rested_at", "last_taps")
            verb(context, *args, **kwargs)
            _finish(context)
            return context.recorded[0]

    return run


def _keep_in_order(seat: Seat, key: str) -> None:
    """Refuse a late copy of a tap that was refused or discarded, once a later one has acted."""
    if numbered := NUMBERED_TAP.fullmatch(key):
        page, number, last = numbered[1], int(numbered[2]), dict(seat.last_taps)
        if number <= last.pop(page, 0):
            raise Refusal("That did not go through, and later taps have.")
        seat.last_taps = [*last.items(), (page, number)][-PAGES_REMEMBERED:]


def still_seated(seat: Seat, table: Table) -> Seat:
    # Every change to a seat is an event, so with no new event the seat is as it was read.
    if seat.table.last_event == table.last_event:
        return seat
    current = Seat.objects.filter(pk=seat.pk, removed=False).first()
    if current is None:
        raise Http404
    return current
