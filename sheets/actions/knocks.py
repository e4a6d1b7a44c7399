"""Asking, through the invite, to be let back into a player's seat, and the GM's answer."""

import secrets
from collections.abc import Collection
from contextlib import suppress

from django.http import Http404
from django.utils import timezone

from sheets import access, limits
from sheets.actions.context import ActionContext, action, lock, server_action, writing
from sheets.actions.devices import SEATED, sit
from sheets.actions.housekeeping import charge
from sheets.actions.refusals import Refusal
from sheets.events.table import LetBackIn
from sheets.models import Change, Knock, Seat, Table
from sheets.models.knock import waiting_at

CODES = range(1000, 10_000)


def lock_invited(table: Table) -> Table:
    """Lock a table that was read through its invite, unless that has been reset since."""
    locked = lock(table.pk)
    if locked.invite_salt != table.invite_salt:
        raise Refusal("The GM has just reset this invite. Ask for the new one.")
    return locked


def knock(browser: str, table: Table, seat_id: int, device: str) -> None:
    """Asking again for the same seat keeps the code. Asking for another takes its place."""
    with writing():
        table = lock_invited(table)
        seat = table.seats.filter(pk=seat_id, is_gm=False, removed=False).first()
        if seat is None:
            raise Refusal("That is no longer a player’s seat. Open the invite again.")
        waiting = waiting_at(table)
        if access.seat_of(browser, table.key) or waiting.filter(browser=browser, seat=seat):
            return
        others = waiting.exclude(browser=browser)
        is_contested = others.filter(seat=seat).count() >= limits.KNOCKS_PER_SEAT
        if is_contested or others.count() >= limits.KNOCKS:
            raise Refusal("Too many requests are waiting. Ask the GM to answer them first.")
        charge(table.invite_salt, limits.KNOCKS_PER_INVITE)
        taken = set(table.knocks.values_list("code", flat=True))
        table.knocks.filter(browser=browser).delete()
        table.knocks.create(
            seat=seat,
            browser=browser,
            device=device,
            code=secrets.choice([code for code in map(str, CODES) if code not in taken]),
            expires=timezone.now() + limits.KNOCK_LIFE,
        )
        _tell_gms(table, seat)


def withdraw(browser: str, table: Table) -> None:
    with writing():
        table = lock(table.pk)
        if own := waiting_at(table).filter(browser=browser).first():
            own.delete()
            _tell_gms(table, own.seat)


def lapse(table_ids: Collection[int]) -> None:
    """Take the requests that nobody answered in time off these tables' screens."""
    late = Knock.objects.filter(state=Knock.State.WAITING, expires__lte=timezone.now())
    for found in late.filter(table__in=table_ids).select_related("seat"):
        with suppress(Http404), writing():
            table = lock(found.table_id)
            if late.filter(table=table).update(state=Knock.State.LAPSED):
                _tell_gms(table, found.seat)


def _tell_gms(table: Table, seat: Seat) -> None:
    with server_action(table, seat) as context:
        context.touch(Change.KNOCKS)


@action
def let_in(context: ActionContext, knock_id: int) -> None:
    """The seat's other devices stay signed in, and other requests for it are turned away."""
    asked = _waiting(context, knock_id)
    sit(asked.browser, asked.seat, asked.device)
    waiting_at(context.table).filter(seat=asked.seat).update(state=Knock.State.OVERTAKEN)
    context.record(LetBackIn(asked.seat.name), SEATED)


@action
def refuse(context: ActionContext, knock_id: int) -> None:
    asked = _waiting(context, knock_id)
    asked.state = Knock.State.REFUSED
    asked.save(update_fields=["state"])
    context.touch(Change.KNOCKS)


def _waiting(context: ActionContext, knock_id: int) -> Knock:
    access.require_gm(context.seat)
    for_players = waiting_at(context.table).filter(seat__is_gm=False, seat__removed=False)
    asked = for_players.filter(pk=knock_id).first()
    if asked is None:
        raise Refusal("That request is no longer waiting.")
    return asked
