"""Which process is sending to a table's Discord channel, and how far it has got."""

from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.db.models import F
from django.utils import timezone

from sheets.actions.context import lock, server_action, writing
from sheets.events.history import discord_tests
from sheets.models import Change, Webhook

CLAIM = timedelta(seconds=20)
"""Longer than a delivery can take. If its process dies, another takes over after this."""
DROPS_KEPT = 100


def claim_waiting(most: int) -> list[Webhook]:
    """Webhooks with something to send. No other process gets them until they are reported on."""
    now = timezone.now()
    waiting = Webhook.objects.filter(stopped=False, due__lte=now, sent__lt=F("table__last_event"))
    waiting = waiting.filter(table__deleted_at=None)
    claimed = []
    for webhook in waiting.select_related("table", "seat").order_by("due")[:most]:
        with writing():
            unchanged = Webhook.objects.filter(pk=webhook.pk, due=webhook.due, url=webhook.url)
            if unchanged.update(due=timezone.now() + CLAIM, claimed=True):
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
    refusal: str = ""
    """Discord's reason for not taking what the message says."""


class Message(NamedTuple):
    content: str
    through: int
    """The number of the last event that it deals with."""
    entries: tuple[int, ...] = ()
    """The numbers of the entries in it."""


def report_delivery(claimed: Webhook, message: Message, delivery: Delivery) -> None:
    """Record an attempt and give up the claim. The GM's pages hear of whatever they show."""
    with writing():
        table = lock(claimed.table_id)
        webhook = Webhook.objects.filter(pk=claimed.pk).first()
        if webhook is None:
            return
        shown = (webhook.problem, webhook.dropped_count)
        webhook.claimed, webhook.due = False, timezone.now()
        if delivery.done:
            webhook.sent = max(webhook.sent, message.through)
        if (webhook.url, webhook.seat_id) == (claimed.url, claimed.seat_id):
            _heed(webhook, message, delivery)
        webhook.save()
        tests = discord_tests(table, after=claimed.sent).filter(number__lte=webhook.sent)
        if shown != (webhook.problem, webhook.dropped_count) or tests.exists():
            with server_action(table, webhook.seat) as context:
                context.touch(Change.DISCORD)


def _heed(webhook: Webhook, message: Message, delivery: Delivery) -> None:
    """Act on Discord's answer. An entry is dropped only once it has been refused on its own."""
    webhook.due += timedelta(seconds=delivery.wait)
    webhook.failures = webhook.failures + 1 if delivery.problem else 0
    webhook.stopped = delivery.stop
    if delivery.problem is not None:
        webhook.problem = delivery.problem
    if delivery.refusal and len(message.entries) > 1:
        webhook.suspect = message.through
    elif delivery.refusal:
        webhook.sent = message.through
        webhook.dropped = [*webhook.dropped, (message.entries[0], delivery.refusal)][-DROPS_KEPT:]
        webhook.dropped_count += 1
