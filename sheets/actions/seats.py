"""Moving, promoting and removing seats."""

from datetime import timedelta

from django.http import Http404
from django.utils import timezone

from sheets import access, limits, tokens
from sheets.actions.characters import HANDED
from sheets.actions.context import ActionContext, action, lock, server_action, writing
from sheets.actions.deletion import undelete
from sheets.actions.devices import SEATED, sit
from sheets.actions.refusals import Full, Refusal
from sheets.events.table import RoleChanged, SeatMoved, SeatRemoved, SeatRestored
from sheets.models import Change, Knock, Seat, SeatLink
from sheets.models.character import unclaimed

MOVE_LINK_LIFE = timedelta(minutes=10)


@action
def issue_move_link(context: ActionContext, seat_id: int, token: str) -> None:
    """Anyone can move their own seat, and the GM anyone's. It replaces that seat's last link."""
    if seat_id != context.seat.pk:
        access.require_gm(context.seat)
    seat = _seat(context, seat_id)
    seat.links.exclude(expires=None).delete()
    seat.links.create(token_hash=tokens.fingerprint(token), expires=timezone.now() + MOVE_LINK_LIFE)
    context.touch(Change.NOTHING)


class HasRecoveryLink(Refusal):
    """A new link would stop one that may have been saved."""


@action
def issue_recovery_link(context: ActionContext, token: str, replace: bool) -> None:
    access.require_gm(context.seat)
    saved = context.seat.links.filter(expires=None)
    if saved.exists() and not replace:
        raise HasRecoveryLink("You already have a recovery link.")
    saved.delete()
    add_recovery_link(context.seat, token)
    context.touch(Change.NOTHING)


def add_recovery_link(seat: Seat, token: str) -> None:
    """The seat's other recovery links go on working."""
    with writing():
        seat.links.create(token_hash=tokens.fingerprint(token))


def take_seat(browser: str, token: str) -> Seat:
    """Follow a seat link. A move signs the seat's other browsers out, and a recovery does not.

    A recovery link also brings back a table that has been deleted.
    """
    with writing():
        found = link_for(browser, token)
        if found.seat.table.deleted_at:
            undelete(found.seat.table_id)
        table = lock(found.seat.table_id)
        link = link_for(browser, token)  # Another browser may have used it meanwhile.
        seat, held = link.seat, access.seat_of(browser, table.key)
        if has_served(link, held, token):
            return seat
        if held and held.is_gm and held != seat:
            raise Refusal(f"This browser holds a GM’s seat. Open the link on {seat}’s device.")
        if link.expires:
            link.token_hash = tokens.fingerprint(tokens.spent(token, browser))
            link.save(update_fields=["token_hash"])
            seat.devices.all().delete()
        sit(browser, seat)
        with server_action(table, seat) as context:
            context.record(SeatMoved(), SEATED)
        return seat


@action
def set_gm(context: ActionContext, seat_id: int, is_gm: bool) -> None:
    seat = _someone_else(context, seat_id)
    seat.is_gm = is_gm
    seat.save(update_fields=["is_gm"])
    _close_ways_in(seat)
    context.record(RoleChanged(seat.name, is_gm), HANDED | Change.KNOCKS)


@action
def remove_seat(context: ActionContext, seat_id: int) -> None:
    """The seat's characters pass to the GM who removes it. Its devices are kept for an undo."""
    seat = _someone_else(context, seat_id)
    seat.removed, seat.played = True, list(seat.characters.values_list("pk", flat=True))
    seat.save(update_fields=["removed", "played"])
    _close_ways_in(seat)
    seat.characters.update(seat=context.seat)
    context.record(SeatRemoved(seat.name), HANDED | Change.KNOCKS)


@action
def restore_seat(context: ActionContext, seat_id: int) -> None:
    """Undo a removal. A character that has since gone to another player stays with them."""
    access.require_gm(context.seat)
    seats = context.table.seats
    seat = seats.filter(pk=seat_id, removed=True).first()
    if seat is None:
        raise Refusal("That seat is already back.")
    Full.check(seats.filter(removed=False).count() + 1, limits.SEATS, "seats")
    unclaimed(context.table).filter(pk__in=seat.played).update(seat=seat)
    seat.removed, seat.played = False, []
    seat.save(update_fields=["removed", "played"])
    context.record(SeatRestored(seat.name), HANDED)


def _close_ways_in(seat: Seat) -> None:
    """Links and requests were for the seat as it was."""
    seat.links.all().delete()
    seat.knocks.filter(state=Knock.State.WAITING).update(state=Knock.State.SEAT_CHANGED)


def _someone_else(context: ActionContext, seat_id: int) -> Seat:
    """A GM cannot unseat themselves, so a table always has one."""
    access.require_gm(context.seat)
    if seat_id == context.seat.pk:
        raise Refusal("Another GM has to do that for you.")
    return _seat(context, seat_id)


def _seat(context: ActionContext, seat_id: int) -> Seat:
    seat = context.table.seats.filter(pk=seat_id, removed=False).first()
    if seat is None:
        raise Http404
    return seat


def link_for(browser: str, token: str) -> SeatLink:
    """A link that this browser may use, or whose seat it holds by having used it."""
    if link := tokens.seat_link(token):
        return link
    link = tokens.seat_link(tokens.spent(token, browser))
    if link and access.seat_of(browser, link.seat.table.key) == link.seat:
        return link
    raise Http404


def has_served(link: SeatLink, held: Seat | None, token: str) -> bool:
    """Following it again would give this browser nothing more."""
    is_spent = link.token_hash != tokens.fingerprint(token)
    return held == link.seat and (is_spent or link.expires is None)
