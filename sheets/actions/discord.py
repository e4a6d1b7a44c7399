"""Connecting a table to Discord, and keeping track of what has been delivered."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from sheets import access
from sheets.actions.move import Move, action, finish, lock, writing
from sheets.actions.refusals import Refusal
from sheets.models import Change, Webhook

CLAIM = timedelta(seconds=20)
"""Longer than a delivery can take. If its process dies, another takes over after this."""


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
        if still_there and problem != webhook.problem:
            move = Move(table, webhook.seat, f"report_delivery/{table.last_event}")
            move.touch(Change.DISCORD)
            finish(move)
