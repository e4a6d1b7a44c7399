"""The background task that posts log entries to Discord, so that no request waits for it."""

import asyncio
import logging
from contextlib import suppress

import httpx
from django.db import Error
from django.http import Http404
from django.utils.functional import cached_property

from sheets.actions.deliveries import Delivery, Message, claim_waiting, report_delivery
from sheets.live.discord_answers import LONGEST_BACKOFF, delivery_from
from sheets.live.threads import ThreadPool
from sheets.models import Webhook
from sheets.screens.discord import next_message

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
ANSWER_SECONDS = 10
AT_ONCE = 20
REPORT_ATTEMPTS = 3
SUPPRESS_EMBEDS = 1 << 2
USER_AGENT = f"DiscordBot (https://www.python-httpx.org, {httpx.__version__}) Sixfold"
"""Discord requires this form: the client library's address and version, and then anything."""
OWNER_GONE = (
    "Whoever connected Discord is no longer a GM, so sending has stopped. Paste an address."
)


class DiscordSender:
    def __init__(self, transport: httpx.AsyncBaseTransport | None = None) -> None:
        self.transport = transport
        self.thread = ThreadPool("discord")
        self.in_flight: set[asyncio.Task[None]] = set()
        self.is_finishing = False

    @cached_property
    def client(self) -> httpx.AsyncClient:
        return httpx.AsyncClient(
            transport=self.transport,
            headers={"User-Agent": USER_AGENT},
            follow_redirects=False,
            timeout=None,
        )

    async def run(self) -> None:
        """Claim the webhooks that have entries waiting and deliver to each, until `finish`."""
        while not self.is_finishing:
            self.in_flight = {task for task in self.in_flight if not task.done()}
            try:
                claimed = await self.thread.run(claim_waiting, AT_ONCE - len(self.in_flight))
                self.in_flight |= {asyncio.create_task(self.deliver(hook)) for hook in claimed}
            except Error as error:
                logger.error("The database failed: %s", error)
            await asyncio.sleep(POLL_SECONDS)

    async def finish(self) -> None:
        """Post no more, and wait for the answers that are due, or those would be posted again."""
        self.is_finishing = True
        if self.in_flight:
            await asyncio.wait(self.in_flight)

    async def deliver(self, webhook: Webhook) -> None:
        """Post a webhook's next message, and record the result."""
        message, delivery = Message("", webhook.sent), Delivery(done=False, wait=1)
        try:
            if webhook.seat.removed or not webhook.seat.is_gm:
                delivery = Delivery(False, problem=OWNER_GONE, stop=True)
            elif not self.is_finishing:
                message = await self.thread.run(next_message, webhook)
                delivery = await self.post(webhook, message.content)
        except Error as error:
            logger.error("The database failed: %s", error)
        except Exception:
            logger.exception("Could not send to Discord")
            problem = "Sending failed on this server, whose log says why. Sixfold keeps trying."
            delivery = Delivery(False, _backoff(webhook), problem)
        finally:
            # Report on shutdown too, so that the next server need not wait for the claim to expire.
            with suppress(Http404):
                await self.report(webhook, message, delivery)

    async def report(self, webhook: Webhook, message: Message, delivery: Delivery) -> None:
        """Record a delivery. Database errors are retried, or the message would be sent twice."""
        for _ in range(REPORT_ATTEMPTS):
            try:
                await self.thread.run(report_delivery, webhook, message, delivery)
                return
            except Error as error:
                logger.error("The database failed: %s", error)

    async def post(self, webhook: Webhook, content: str) -> Delivery:
        if not content:
            return Delivery(done=True)
        message = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
        # With no version Discord assumes the deprecated v6, whose waits are in milliseconds.
        url = httpx.URL(webhook.url.replace("/api/webhooks/", "/api/v10/webhooks/", 1))
        # Without `wait`, Discord answers before it knows whether the message was saved.
        url = url.copy_add_param("wait", "true")
        backoff = _backoff(webhook)
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                response = await self.client.post(url, json=message)
        except (httpx.HTTPError, TimeoutError):
            return Delivery(False, backoff, "Discord cannot be reached. Sixfold keeps trying.")
        return delivery_from(response, backoff)


def _backoff(webhook: Webhook) -> float:
    return min(2.0 ** min(webhook.failures + 1, 10), LONGEST_BACKOFF)
