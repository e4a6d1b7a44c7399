"""Connecting a table to Discord."""

from sheets import access
from sheets.actions.move import Move, action
from sheets.actions.refusals import Refusal
from sheets.models import Change, Webhook


@action
def connect_discord(move: Move, url: str) -> None:
    """Only what happens from now on is sent, starting with this announcement."""
    access.require_gm(move.seat)
    Webhook.objects.filter(table=move.table).delete()
    Webhook.objects.create(table=move.table, seat=move.seat, url=url, sent=move.table.last_event)
    move.announce("connected Discord to", move.table.name, Change.DISCORD)


@action
def send_test(move: Move) -> None:
    access.require_gm(move.seat)
    if not Webhook.objects.filter(table=move.table, stopped=False).exists():
        raise Refusal("Paste a webhook address first.")
    move.announce("sent Discord", "a test message", Change.DISCORD)


@action
def disconnect_discord(move: Move) -> None:
    access.require_gm(move.seat)
    Webhook.objects.filter(table=move.table).delete()
    move.touch(Change.DISCORD)
