"""The background task that posts log entries to Discord, so that no request waits for it."""

import asyncio
import logging
from contextlib import suppress
from functools import cached_property
from typing import Any

import httpx
from django.db import Error
from django.http import Http404

from sheets.actions.deliveries import Delivery, claim_waiting, report_delivery
from sheets.live.threads import ThreadPool
from sheets.models import Webhook
from sheets.screens.discord import next_message

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
ANSWER_SECONDS = 10
AT_ONCE = 20
REPORT_ATTEMPTS = 3
LONGEST_BACKOFF = 120
SUPPRESS_EMBEDS = 1 << 2


class DiscordSender:
    def __init__(self, transport: httpx.AsyncBaseTransport | None = None) -> None:
        self.transport = transport
        self.thread = ThreadPool("discord")

    @cached_property
    def client(self) -> httpx.AsyncClient:
        return httpx.AsyncClient(transport=self.transport, follow_redirects=False, timeout=None)

    async def run(self) -> None:
        """Claim the webhooks that have entries waiting and deliver to each, until cancelled."""
        in_flight: set[asyncio.Task[None]] = set()
        while True:
            await asyncio.sleep(POLL_SECONDS)
            in_flight = {task for task in in_flight if not task.done()}
            try:
                claimed = await self.thread.run(claim_waiting, AT_ONCE - len(in_flight))
                in_flight |= {asyncio.create_task(self.deliver(webhook)) for webhook in claimed}
            except Error as error:
                logger.error("The database failed: %s", error)

    async def deliver(self, webhook: Webhook) -> None:
        """Post a webhook's next message, and record the result."""
        through, delivery = webhook.sent, Delivery(done=False, wait=1)
        try:
            content, through = await self.thread.run(next_message, webhook)
            delivery = await self.post(webhook, content) if content else Delivery(done=True)
        except Error as error:
            logger.error("The database failed: %s", error)
        except Exception:
            logger.exception("Could not send to Discord")
            problem = "Sending failed on this server, whose log says why. Sixfold keeps trying."
            delivery = Delivery(False, _backoff(webhook), problem)
        finally:
            # Report on shutdown too, so that the next server need not wait for the claim to expire.
            with suppress(Http404):
                await self.report(webhook, through, delivery)

    async def report(self, webhook: Webhook, through: int, delivery: Delivery) -> None:
        """Record a delivery. Database errors are retried, or the message would be sent twice."""
        for _ in range(REPORT_ATTEMPTS):
            try:
                await self.thread.run(report_delivery, webhook, through, delivery)
                return
            except Error as error:
                logger.error("The database failed: %s", error)

    async def post(self, webhook: Webhook, content: str) -> Delivery:
        message = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
        # Without `wait`, Discord answers before it knows whether the message was saved.
        url = httpx.URL(webhook.url).copy_add_param("wait", "true")
        backoff = _backoff(webhook)
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                response = await self.client.post(url, json=message)
        except (httpx.HTTPError, TimeoutError):
            return Delivery(False, backoff, "Discord cannot be reached. Sixfold keeps trying.")
        return _delivery_from(response, backoff)


def _backoff(webhook: Webhook) -> float:
    return min(2.0 ** min(webhook.failures + 1, 10), LONGEST_BACKOFF)


def _delivery_from(response: httpx.Response, backoff: float) -> Delivery:
    """What Discord's response means: whether to retry, when, and what to tell the GM."""
    status, headers = response.status_code, response.headers
    if response.is_success:
        spent = headers.get("X-RateLimit-Remaining") == "0"
        return Delivery(True, _parse_seconds(headers.get("X-RateLimit-Reset-After"), 1) * spent, "")
    if status == 429:
        wait = _parse_seconds(headers.get("Retry-After"), backoff)
        with suppress(ValueError, LookupError, TypeError):
            wait = _parse_seconds(response.json()["retry_after"], wait)
        long = "Discord has asked Sixfold to wait. Nothing is lost."
        return Delivery(False, wait, long if wait > LONGEST_BACKOFF else None)
    if status in (401, 404):
        problem = "Discord has deleted this webhook, or never had it. Paste a new address."
        return Delivery(False, problem=problem, stop=True)
    if status == 400:
        return Delivery(True, problem="Discord refused a message. A forum channel needs a thread.")
    return Delivery(False, backoff, f"Discord answered with error {status}. Sixfold keeps trying.")


def _parse_seconds(value: Any, default: float) -> float:
    try:
        seconds = float(value)
    except (TypeError, ValueError):
        return default
    return seconds if 0 <= seconds <= 86_400 else default
