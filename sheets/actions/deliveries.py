"""Which process is sending to a table's Discord channel, and how far it has got."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from sheets.actions.context import lock, server_action, writing
from sheets.events.history import discord_tests
from sheets.models import Change, Webhook

CLAIM = timedelta(seconds=20)
"""Longer than a delivery can take. If its process dies, another takes over after this."""


def claim_waiting(most: int) -> list[Webhook]:
    """Webhooks with something to send. No other process gets them until they are reported on."""
    now = timezone.now()
    waiting = Webhook.objects.filter(stopped=False, due__lte=now, sent__lt=F("table__last_event"))
    claimed = []
    for webhook in waiting.select_related("table").order_by("due")[:most]:
        with writing():
            unchanged = Webhook.objects.filter(pk=webhook.pk, due=webhook.due)
            if unchanged.update(due=timezone.now() + CLAIM):
                claimed.append(webhook)
    return claimed


@dataclass(frozen=True)
class Delivery:
    """What came of one attempt."""

    done: bool
    """The message need not be tried again."""
    wait: float = 0
    problem: str | None = None
    """Empty if it went well, and None if the attempt showed nothing either way."""
    stop: bool = False


def report_delivery(webhook: Webhook, through: int, delivery: Delivery) -> None:
    problem = webhook.problem if delivery.problem is None else delivery.problem
    with writing():
        table = lock(webhook.table_id)
        still_there = Webhook.objects.filter(pk=webhook.pk).update(
            sent=through if delivery.done else webhook.sent,
            due=timezone.now() + timedelta(seconds=delivery.wait),
            failures=webhook.failures + 1 if delivery.problem else 0,
            problem=problem,
            stopped=delivery.stop,
        )
        tests = discord_tests(table, after=webhook.sent).filter(number__lte=through)
        if still_there and (problem != webhook.problem or (delivery.done and tests.exists())):
            with server_action(table, webhook.seat) as context:
                context.touch(Change.DISCORD)
