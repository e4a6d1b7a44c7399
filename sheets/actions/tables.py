"""Starting a table, and taking a seat at one."""

from django.utils import timezone

from sheets import access, limits, tokens
from sheets.actions.characters import place, unused_names
from sheets.actions.context import ActionContext, action, server_action, writing
from sheets.actions.devices import SEATED, sit
from sheets.actions.knocks import lock_invited
from sheets.actions.refusals import Full, Refusal
from sheets.events.table import AmendingSet, InviteReset, Joined, RealDiceSet, TableRenamed
from sheets.games.documents import read_document
from sheets.games.ready_made import ready_made
from sheets.games.registry import AnyGame
from sheets.models import Change, Seat, Table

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
        blank = Table.objects.filter(is_solo=True, game=game.slug, characters=None, deleted_at=None)
        if seat := Seat.objects.filter(devices__browser=browser, table__in=blank).first():
            blank.filter(pk=seat.table_id).update(created=timezone.now())
            return seat
        return start_table(browser, tap_key, "New character", game, "You", is_solo=True)


def join(browser: str, table: Table, name: str) -> Seat:
    """Seat a browser as a player. One that already has a seat here keeps it."""
    with writing():
        table = lock_invited(table)
        if seat := access.seat_of(browser, table.key):
            return seat
        Full.check(table.seats.filter(removed=False).count() + 1, limits.SEATS, "seats")
        seat = _seat(browser, table, free_name(table, name), is_gm=False)
        with server_action(table, seat) as context:
            context.record(Joined(), Change.PARTY | SEATED)
        return seat


def free_name(table: Table, name: str) -> str:
    """A second Ana is "Ana 2", so that the GM can tell their seats apart."""
    seated = table.seats.filter(removed=False).values_list("name", flat=True)
    return next(unused_names(name, seated))


def _seat(browser: str, table: Table, name: str, is_gm: bool) -> Seat:
    seat = Seat.objects.create(table=table, name=name, is_gm=is_gm, private_notes=not table.is_solo)
    sit(browser, seat)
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
    context.table.knocks.all().delete()
    context.record(InviteReset(), Change.TABLE | Change.KNOCKS)


@action
def reset_screen_link(context: ActionContext) -> None:
    access.require_gm(context.seat)
    context.table.save(update_fields=tokens.SCREEN.renew(context.table))
    context.touch(Change.SEATS)
