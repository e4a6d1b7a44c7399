"""Starting a table, and taking a seat at one."""

from sheets import access
from sheets.actions.characters import place
from sheets.actions.move import Move, finish, lock, writing
from sheets.games.documents import draft
from sheets.games.ready_made import ready_made
from sheets.games.registry import AnyGame
from sheets.models import Change, Device, Seat, Table

DEMO_PARTY = 3


def start_table(browser: str, name: str, game: AnyGame, gm_name: str, demo: bool = False) -> Seat:
    table = Table(name=name, game=game.slug, is_demo=demo)
    table.invite_hash = access.fingerprint(access.invite_token(table))
    with writing():
        table.save()
        return _seat(browser, table, gm_name, is_gm=True)


def start_demo(browser: str, game: AnyGame) -> Seat:
    with writing():
        seat = start_table(browser, f"{game.title} demo", game, "GM", demo=True)
        for document in list(ready_made(game.slug).values())[:DEMO_PARTY]:
            place(seat.table, None, draft(game, document))
        return seat


def join(browser: str, table: Table, name: str) -> Seat:
    """Seat a browser as a player. One that already has a seat here keeps it."""
    with writing():
        table = lock(table.pk)
        if seat := access.seat_of(browser, table.key):
            return seat
        seat = _seat(browser, table, name, is_gm=False)
        move = Move(table, seat, "join")
        move.announce("joined the table", "", Change.PARTY)
        finish(move)
        return seat


def _seat(browser: str, table: Table, name: str, is_gm: bool) -> Seat:
    seat = Seat.objects.create(table=table, name=name, is_gm=is_gm)
    Device.objects.create(browser=browser, table=table, seat=seat)
    return seat
