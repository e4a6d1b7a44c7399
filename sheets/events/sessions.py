"""Sessions: the stretches of a log between long pauses in play."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import get_args

from django.db.models import Q, QuerySet
from django.utils import timezone

from engine.names import isolated
from sheets.events import fights, house, play
from sheets.events.codec import of_kind, payload_of
from sheets.events.rolls import Roll
from sheets.models import Event, Table, Visibility

PAUSE = timedelta(hours=6)

Play = (
    Roll
    | play.PowerUsed
    | play.HelpLent
    | play.RollRequested
    | play.Scene
    | play.HandoutShown
    | play.FightStarted
    | fights.Initiative
    | house.ContestCalled
)
"""What happens only in a game. Notes, complications, clocks and sheets change between games too."""

IS_OPEN_PLAY = of_kind(*get_args(Play)) & Q(visibility=Visibility.EVERYONE)


@dataclass(frozen=True)
class Session:
    number: int
    name: str
    began: datetime | None
    """None while a table has yet to play."""
    after: int
    through: int
    """Its events are those after the one number, up to and including the other."""

    def __str__(self) -> str:
        return f"Session {self.number}" + (f": {isolated(self.name)}" if self.name else "")

    def events(self, table: Table) -> QuerySet[Event]:
        return table.events.filter(number__gt=self.after, number__lte=self.through)


def sessions_of(table: Table) -> list[Session]:
    """Oldest first. The first reaches back to the table's start, so there is always one."""
    marked = table.events.filter(opens_session__isnull=False).order_by("opens_session")
    starts: list[tuple[int, datetime | None]] = list(marked.values_list("number", "created"))
    names = dict(table.session_names.values_list("number", "name"))
    bounds = [0, *(first - 1 for first, _ in starts[1:]), table.last_event]
    return [
        Session(number, names.get(number, ""), began, bounds[number - 1], bounds[number])
        for number, (_, began) in enumerate(starts or [(0, None)], 1)
    ]


def last_finished(table: Table) -> int:
    """The number of the latest session that is over, or 0."""
    return table.session if _has_paused(table, timezone.now()) else max(table.session - 1, 0)


def _has_paused(table: Table, now: datetime) -> bool:
    return table.played_at is not None and now - table.played_at >= PAUSE


def keep_time(table: Table, event: Event) -> None:
    """Let a new event begin a session, or keep one going. The caller saves both rows.

    A secret does neither, or the numbers of the sessions would give it away.
    """
    if isinstance(payload_of(event), Play) and not event.is_secret:
        if not table.session or _has_paused(table, event.created):
            table.session = event.opens_session = table.session + 1
        table.played_at = event.created
