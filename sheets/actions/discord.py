"""Connecting a table to Discord."""

from sheets import access
from sheets.actions.context import ActionContext, action
from sheets.actions.refusals import Refusal
from sheets.events.table import DiscordConnected, DiscordTested
from sheets.models import Change, Webhook


@action
def connect_discord(context: ActionContext, url: str) -> None:
    """Only what happens from now on is sent, starting with this announcement."""
    access.require_gm(context.seat)
    Webhook.objects.filter(table=context.table).delete()
    Webhook.objects.create(
        table=context.table, seat=context.seat, url=url, sent=context.table.last_event
    )
    context.record(DiscordConnected(context.table.name), Change.DISCORD)


@action
def send_test(context: ActionContext) -> None:
    access.require_gm(context.seat)
    if not Webhook.objects.filter(table=context.table, stopped=False).exists():
        raise Refusal("Paste a webhook address first.")
    context.record(DiscordTested(), Change.DISCORD)


@action
def disconnect_discord(context: ActionContext) -> None:
    access.require_gm(context.seat)
    Webhook.objects.filter(table=context.table).delete()
    context.touch(Change.DISCORD)
