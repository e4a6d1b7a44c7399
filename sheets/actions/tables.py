"""Starting a table, and taking a seat at one."""

from django.core.exceptions import ValidationError
from django.utils import timezone

from engine.names import isolated, same_name
from sheets import access, limits, tokens
from sheets.actions.characters import place
from sheets.actions.context import (
    ActionContext,
    action,
    lock,
    server_action,
    still_seated,
    wake_on_commit,
    writing,
)
from sheets.actions.refusals import Full, Refusal
from sheets.events.table import AmendingSet, InviteReset, Joined, RealDiceSet, TableRenamed
from sheets.games.documents import read_document
from sheets.games.ready_made import ready_made
from sheets.games.registry import AnyGame
from sheets.models import Change, Device, Seat, Table

DEMO_PARTY = 3


def start_table(
    browser: str, tap_key: str, name: str, game: AnyGame, gm_name: str, **kind: bool
) -> Seat:
    """A tap that is sent again gets the seat that it made the first time."""
    key = tokens.table_key(browser, tap_key)
    with writing():
        table, is_new = Table.objects.get_or_create(
            key=key, defaults={"name": name, "game": game.slug, **kind}
        )
        if is_new:
            table.save(update_fields=tokens.INVITE.renew(table) + tokens.SCREEN.renew(table))
            return _seat(browser, table, gm_name, is_gm=True)
        if seat := access.seat_of(browser, key):
            return seat
        raise Refusal("That table has already been started. Reload the page to start another.")


def start_demo(browser: str, tap_key: str, game: AnyGame) -> Seat:
    with writing():
        seat = start_table(browser, tap_key, f"{game.title} demo", game, "GM", is_demo=True)
        if not seat.table.characters.exists():
            for document in list(ready_made(game.slug).values())[:DEMO_PARTY]:
                place(seat.table, None, read_document(game, document))
        return seat


def start_sheet(browser: str, tap_key: str, game: AnyGame) -> Seat:
    """A sheet of one's own. One that this browser left without a character is used again."""
    with writing():
        blank = Table.objects.filter(is_solo=True, game=game.slug, characters=None)
        if seat := Seat.objects.filter(devices__browser=browser, table__in=blank).first():
            blank.filter(pk=seat.table_id).update(created=timezone.now())
            return seat
        return start_table(browser, tap_key, "New character", game, "You", is_solo=True)


def join(browser: str, table: Table, name: str) -> Seat:
    """Seat a browser as a player. One that already has a seat here keeps it."""
    with writing():
        table = lock(table.pk)
        if seat := access.seat_of(browser, table.key):
            return seat
        Full.check(table.seats.filter(removed=False).count() + 1, limits.SEATS, "seats")
        seat = _seat(browser, table, name, is_gm=False)
        with server_action(table, seat) as context:
            context.record(Joined(), Change.PARTY)
        return seat


def _seat(browser: str, table: Table, name: str, is_gm: bool) -> Seat:
    seat = Seat.objects.create(table=table, name=name, is_gm=is_gm, private_notes=not table.is_solo)
    Device.objects.create(browser=browser, table=table, seat=seat)
    return seat


@action
def rename_table(context: ActionContext, name: str) -> None:
    access.require_gm(context.seat)
    context.table.name = name
    context.table.save(update_fields=["name"])
    context.record(TableRenamed(name), Change.TABLE)


@action
def allow_real_dice(context: ActionContext, allowed: bool) -> None:
    access.require_gm(context.seat)
    context.table.real_dice = allowed
    context.table.save(update_fields=["real_dice"])
    context.record(RealDiceSet(allowed), Change.TABLE)


@action
def allow_amending(context: ActionContext, allowed: bool) -> None:
    access.require_gm(context.seat)
    context.table.amending = allowed
    context.table.save(update_fields=["amending"])
    context.record(AmendingSet(allowed), Change.TABLE)


@action
def reset_invite(context: ActionContext) -> None:
    access.require_gm(context.seat)
    context.table.save(update_fields=tokens.INVITE.renew(context.table))
    context.record(InviteReset(), Change.TABLE)


@action
def reset_screen_link(context: ActionContext) -> None:
    access.require_gm(context.seat)
    context.table.save(update_fields=tokens.SCREEN.renew(context.table))
    context.touch(Change.SEATS)


def delete_table(seat: Seat, typed_name: str) -> None:
    with writing():
        table = lock(seat.table_id)
        access.require_gm(still_seated(seat, table))
        if not (table.is_solo or same_name(typed_name, table.name)):
            raise ValidationError(f"Type “{isolated(table.name)}” to delete it.")
        wake_on_commit(table)
        table.delete()
