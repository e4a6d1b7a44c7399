"""Connecting a table to Discord."""

from django.utils import timezone

from sheets import access
from sheets.actions.context import ActionContext, action
from sheets.actions.refusals import Refusal
from sheets.events.table import DiscordConnected, DiscordTested
from sheets.models import Change, Webhook


@action
def connect_discord(context: ActionContext, url: str) -> None:
    """Sending starts with this announcement, or with whatever an earlier address had yet to get."""
    access.require_gm(context.seat)
    access.require_company(context.table)
    now = context.table.last_event
    webhook, _ = Webhook.objects.select_for_update().get_or_create(
        table=context.table, defaults={"seat": context.seat, "began": now, "sent": now}
    )
    if not webhook.claimed and (webhook.problem or url != webhook.url):
        webhook.due = timezone.now()
    webhook.seat, webhook.url = context.seat, url
    webhook.failures, webhook.problem, webhook.stopped = 0, "", False
    webhook.save()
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
