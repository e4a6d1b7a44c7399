"""One session in brief, from the entries that stand and of which a viewer sees everything."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.functional import cached_property

from engine.chance import percent
from engine.names import in_a_list, isolated
from sheets.access import Viewer, results_for, sight
from sheets.events.codec import FELLED_SOMEONE, of_kind, payload_of, read_as
from sheets.events.fights import Initiative, Occasion
from sheets.events.growth import Grew
from sheets.events.history import standing
from sheets.events.play import FightStarted, HandoutShown, HitLanded, Note, Scene, TrackerChanged
from sheets.events.redaction import redacted
from sheets.events.rolls import InitiativeRoll, Roll
from sheets.events.sessions import IS_OPEN_PLAY, Session, last_finished
from sheets.events.wording import gained
from sheets.models import Event, Seat, Table
from sheets.screens.entries import LogEntry

JUST_BEGUN = timedelta(minutes=30)
FEWEST_PLAYS = 3
"""A session with fewer is a stray roll or two between games."""
STRAYS_PASSED_OVER = 5
TOLD = (Scene, Note, Initiative, FightStarted, Grew, HandoutShown)

T = TypeVar("T")


def session_to_offer(seat: Seat) -> int:
    """The last session, if it has ended since the seat's last offer, or 0. It needs no query."""
    finished = last_finished(seat.table)
    return finished if finished > seat.offered_session else 0


def worth_telling(table: Table, sessions: Sequence[Session]) -> Session:
    """The latest of these, passing over one that has only just begun, and over stray rolls."""
    if len(sessions) > 1 and _has_just_begun(table, sessions[-1]):
        sessions = sessions[:-1]
    for session in reversed(sessions[-STRAYS_PASSED_OVER:]):
        if session.events(table).filter(IS_OPEN_PLAY)[FEWEST_PLAYS - 1 :].exists():
            return session
    return sessions[-1]


def _has_just_begun(table: Table, session: Session) -> bool:
    """Going by its first play, since a GM may have started it by hand days before."""
    if session.number < table.session:
        return False
    plays = session.events(table).filter(IS_OPEN_PLAY).order_by("number")
    first = plays.values_list("created", flat=True).first()
    return first is None or timezone.now() - first < JUST_BEGUN


@dataclass(frozen=True)
class Few(Generic[T]):
    """The last few of a list, and how many came before them."""

    shown: Sequence[T]
    more: int


def _last(most: int, items: Sequence[T]) -> Few[T]:
    return Few(items[-most:], max(len(items) - most, 0))


def _some_of(names: Sequence[str], most: int = 3) -> str:
    if len(names) <= most + 1:
        return in_a_list(names)
    return f"{', '.join(map(isolated, names[:most]))} and {len(names) - most} more"


def _odds(likelihood: Fraction) -> str:
    if likelihood < Fraction(1, 1_000_000):
        return "less than 1 in a million"
    if likelihood < Fraction(1, 10):
        return f"1 in {round(1 / likelihood):,}"
    return f"{percent(likelihood)} chance"


class Highlight(NamedTuple):
    entry: LogEntry | None
    odds: str


@dataclass(frozen=True)
class Previously:
    table: Table
    viewer: Viewer
    session: Session

    @property
    def _events(self) -> QuerySet[Event]:
        events = self.session.events(self.table).filter(results_for(self.viewer), undone=False)
        return events.order_by("number")

    @cached_property
    def _told(self) -> list[Event]:
        return list(self._events.filter(of_kind(*TOLD)))

    def _of(self, kind: type[T]) -> list[tuple[Event, T]]:
        shown = ((e, redacted(payload_of(e), sight(self.viewer, e))) for e in self._told)
        return [(event, payload) for event, payload in shown if isinstance(payload, kind)]

    def _entry(self, event: Event) -> LogEntry | None:
        return LogEntry.of(event, sight(self.viewer, event))

    @property
    def has_anything(self) -> bool:
        lists = (self.scenes.shown, self.notes.shown, self.fights, self.growth.shown)
        return any((*lists, self.handouts.shown, self.best, self.worst))

    @cached_property
    def scenes(self) -> Few[str]:
        """Those that it began, or else the one that it went on with."""
        if begun := self._of(Scene):
            return _last(5, [isolated(scene.title) for _, scene in begun])
        scenes = standing(self.table, Scene).filter(results_for(self.viewer))
        last = scenes.filter(number__lte=self.session.after).last()
        return Few([f"{isolated(read_as(Scene, last).title)}, continued"] if last else [], 0)

    @cached_property
    def handouts(self) -> Few[HandoutShown]:
        """Each once, however often it was shown."""
        return _last(4, [*{h.handout_id: h for _, h in self._of(HandoutShown)}.values()])

    @cached_property
    def notes(self) -> Few[LogEntry | None]:
        written = _last(3, [event for event, note in self._of(Note) if note.text])
        return Few([self._entry(event) for event in written.shown], written.more)

    @cached_property
    def fights(self) -> list[str]:
        """How many there were and against whom, and who fell."""
        starts = [(e, i) for e, i in self._of(Initiative) if i.occasion is Occasion.START]
        # Foes who stay hidden have a second entry, caused by the first.
        count = sum(not event.cause for event, _ in starts) + len(self._of(FightStarted))
        foes, fallen = self._foes(starts), self._fallen()
        fought = "A fight" if count == 1 else f"{count} fights"
        against = f" against {_some_of(foes)}" if foes else ""
        return [f"{fought}{against}."] * bool(count) + [f"{_some_of(fallen)} fell."] * bool(fallen)

    def _foes(self, starts: list[tuple[Event, Initiative]]) -> list[str]:
        causes = [event.number for event, _ in starts]
        rolled = self._events.filter(of_kind(InitiativeRoll), cause__in=causes)
        rolls = (read_as(InitiativeRoll, event) for event in rolled)
        leaders = {roll.character for roll in rolls if roll.is_foe}
        speeds = (speed for _, initiative in starts for speed in initiative.speeds)
        foes = (name for s in speeds if s.characters[0] in leaders for name in s.characters)
        return list(dict.fromkeys(foes))

    def _fallen(self) -> list[str]:
        names = []
        for event in self._events.filter(FELLED_SOMEONE):
            match redacted(payload_of(event), sight(self.viewer, event)):
                case Roll(target=name) | HitLanded(victim=name) | TrackerChanged(character=name):
                    names.append(name)
        return list(dict.fromkeys(filter(None, names)))

    @cached_property
    def growth(self) -> Few[tuple[str, str]]:
        """Who bought what. Something that was raised twice is given where it ended."""
        names, gains = {}, defaultdict[int | None, dict[str, str]](dict)
        for event, grew in self._of(Grew):
            names[event.character_id] = isolated(grew.character)
            gains[event.character_id][grew.gain.key] = gained(grew.gain)
        return _last(6, [(names[pk], _some_of([*got.values()])) for pk, got in gains.items()])

    @cached_property
    def best(self) -> Highlight | None:
        return self._highlight(self._events.filter(luck__gt=0).order_by("-luck", "-number"))

    @cached_property
    def worst(self) -> Highlight | None:
        return self._highlight(self._events.filter(luck__lt=0).order_by("luck", "-number"))

    def _highlight(self, ranked: QuerySet[Event]) -> Highlight | None:
        if (event := ranked.first()) and (likelihood := read_as(Roll, event).likelihood):
            return Highlight(self._entry(event), _odds(likelihood))
        return None
