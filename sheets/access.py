"""Who is asking, and what they may see and do. Pages, the stream and exports all ask here."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from sheets.events.codec import of_kind
from sheets.events.redaction import Sight
from sheets.events.rolls import Roll
from sheets.models import Character, Complication, Event, Handout, Picture, Seat, Table, Visibility
from sheets.models.sql import Query
from sheets.models.table import restorable

_seats = Query(
    Seat,
    "JOIN sheets_device ON seat_id = sheets_seat.id AND sheets_device.table_id = sheets_table.id"
    " WHERE browser = %s AND sheets_table.key = %s AND NOT removed AND deleted_at IS NULL",
    related="table",
)


def seat_of(browser: str, table_key: str) -> Seat | None:
    return _seats.first(browser, table_key)


def seats_to_bring_back(browser: str) -> QuerySet[Seat]:
    """A browser's seats as a GM of deleted tables, and of deleted sheets of its own."""
    held = Seat.objects.filter(devices__browser=browser, is_gm=True, removed=False)
    return held.filter(table__in=restorable()).select_related("table")


@dataclass(frozen=True)
class Viewer:
    """Whom something is shown to. Without a seat, it is the public."""

    seat_id: int | None = None
    is_gm: bool = False

    @classmethod
    def at(cls, seat: Seat) -> "Viewer":
        return cls(seat.pk, seat.is_gm)

    def plays(self, character: Character) -> bool:
        return self.is_gm or (self.seat_id is not None and character.seat_id == self.seat_id)


def sees(is_gm: bool, character: Character) -> bool:
    return is_gm or not character.hidden


def sees_handout(is_gm: bool, handout: Handout) -> bool:
    return is_gm or handout.shown_at is not None


def sees_picture(is_gm: bool, picture: Picture) -> bool:
    if picture.handout:
        return sees_handout(is_gm, picture.handout)
    return picture.character is not None and sees(is_gm, picture.character)


def sees_complication(is_gm: bool, complication: Complication, cast: Iterable[Character]) -> bool:
    """One that is only for hidden NPCs is as hidden as they are."""
    listed = complication.characters
    return complication.everyone or any(sees(is_gm, c) for c in cast if c.pk in listed)


def in_sight(seat: Seat, character: Character | None) -> Character:
    """A hidden NPC gets the same answer as a character that does not exist."""
    if character is None or not sees(seat.is_gm, character):
        raise Http404
    return character


def require_gm(seat: Seat) -> None:
    if not seat.is_gm:
        raise PermissionDenied("Only the GM can do that.")


def require_company(table: Table) -> None:
    if table.is_solo:
        raise PermissionDenied("That is not for a sheet of your own.")


def playable(seat: Seat, character: Character | None) -> Character:
    character = in_sight(seat, character)
    if not Viewer.at(seat).plays(character):
        raise PermissionDenied("That is someone else’s character.")
    return character


def characters_played(browser: str) -> QuerySet[Character]:
    """The characters that a browser plays, on sheets of its own and at tables."""
    mine = Character.objects.filter(seat__devices__browser=browser, seat__removed=False)
    return mine.filter(retired=False, table__is_demo=False, table__deleted_at=None)


def characters_elsewhere(browser: str, seat: Seat) -> QuerySet[Character]:
    """The characters that a browser plays at its other tables of the same game."""
    seats = Seat.objects.filter(devices__browser=browser, removed=False).exclude(pk=seat.pk)
    run_by_them = Q(seat=None, table__seats__in=seats.filter(is_gm=True))
    alike = Character.objects.filter(
        retired=False, table__game=seat.table.game, table__deleted_at=None
    )
    return alike.filter(Q(seat__in=seats) | run_by_them, table__is_demo=False).distinct()


def sight(viewer: Viewer, event: Event) -> Sight:
    if viewer.is_gm or not event.is_secret:
        return Sight.ALL
    if viewer.seat_id is None or viewer.seat_id != event.confidant_id:
        return Sight.NOTHING
    return Sight.ALL if event.visibility == Visibility.GM_AND_ME else Sight.ATTEMPT


def in_sight_of(viewer: Viewer) -> Q:
    """The events for which `sight` is more than nothing, as a filter."""
    return _public_or(viewer, Q(confidant=viewer.seat_id or 0))


def results_for(viewer: Viewer) -> Q:
    """The events for which `sight` is everything, as a filter."""
    return _public_or(viewer, Q(confidant=viewer.seat_id or 0, visibility=Visibility.GM_AND_ME))


def _public_or(viewer: Viewer, own: Q) -> Q:
    return Q() if viewer.is_gm else Q(visibility=Visibility.EVERYONE) | Q(revealed=True) | own


def event_in_sight(seat: Seat, number: int) -> Event:
    """An event of which a seat sees nothing gets the same answer as one that does not exist."""
    return get_object_or_404(seat.table.events, in_sight_of(Viewer.at(seat)), number=number)


def may_change_roll(seat: Seat, event: Event) -> bool:
    """A GM may change any roll. A player may change their character's latest, if allowed to."""
    if seat.is_gm:
        return True
    theirs = event.character is not None and event.character.seat_id == seat.pk
    rolls = seat.table.events.filter(of_kind(Roll), character_id=event.character_id or 0)
    later = rolls.filter(in_sight_of(Viewer.at(seat)), number__gt=event.number)
    return seat.table.amending and theirs and not later.exists()
