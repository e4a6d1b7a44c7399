"""Moving, promoting and removing seats."""

from datetime import timedelta

from django.http import Http404
from django.utils import timezone

from sheets import access, tokens
from sheets.actions.characters import HANDED
from sheets.actions.context import ActionContext, action, lock, server_action, writing
from sheets.actions.refusals import Refusal
from sheets.events.table import RoleChanged, SeatMoved, SeatRemoved
from sheets.models import Change, Device, Seat, SeatLink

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


@action
def issue_recovery_link(context: ActionContext, token: str) -> None:
    access.require_gm(context.seat)
    context.seat.links.filter(expires=None).delete()
    context.seat.links.create(token_hash=tokens.fingerprint(token))
    context.touch(Change.NOTHING)


def take_seat(browser: str, token: str) -> Seat:
    """Follow a seat link. A move signs the seat's other browsers out, and a recovery does not."""
    with writing():
        table = lock(link_for(browser, token).seat.table_id)
        link = link_for(browser, token)  # Another browser may have used it meanwhile.
        seat, held = link.seat, access.seat_of(browser, table.key)
        if has_served(link, held, token):
            return seat
        if held and held.is_gm and held != seat:
            raise Refusal(f"This browser holds a GM’s seat. Open the link on {seat}’s device.")
        Device.objects.filter(browser=browser, table=table).delete()
        if link.expires:
            link.token_hash = tokens.fingerprint(tokens.spent(token, browser))
            link.save(update_fields=["token_hash"])
            seat.devices.all().delete()
        Device.objects.create(browser=browser, table=table, seat=seat)
        with server_action(table, seat) as context:
            context.record(SeatMoved(), Change.SEATS)
        return seat


@action
def set_gm(context: ActionContext, seat_id: int, is_gm: bool) -> None:
    seat = _someone_else(context, seat_id)
    seat.is_gm = is_gm
    seat.save(update_fields=["is_gm"])
    seat.links.all().delete()
    context.record(RoleChanged(seat.name, is_gm), HANDED)


@action
def remove_seat(context: ActionContext, seat_id: int) -> None:
    """The seat's characters pass to the GM who removes it."""
    seat = _someone_else(context, seat_id)
    seat.removed = True
    seat.save(update_fields=["removed"])
    seat.devices.all().delete()
    seat.links.all().delete()
    seat.characters.update(seat=context.seat)
    context.record(SeatRemoved(seat.name), HANDED)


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
