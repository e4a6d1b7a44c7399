"""What Discord's answers mean: whether to try again, when, and what to tell the GM."""

from contextlib import suppress
from typing import Any

import httpx

from sheets.actions.deliveries import Delivery
from sheets.models.fields import one_line

LONGEST_BACKOFF = 120
REASON_LENGTH = 120
DELETED = "Discord has deleted this webhook, or never had it. Paste a new address."
THREAD_CLOSED = (
    "That Discord thread is closed. Open it and paste the address again, or use another."
)
BAD_ADDRESS = {
    10003: "Discord has no such channel or thread. Paste a new address.",
    10015: DELETED,
    50027: DELETED,
    50083: THREAD_CLOSED,
    160005: THREAD_CLOSED,
    220001: "That is a forum channel. Paste the address again with ?thread_id= and a post’s ID.",
}
"""Discord's error codes after which no message would get through."""
BLOCKED = (200000, 240000)
"""Its codes for a message that AutoMod or the filter of harmful links has stopped."""


def delivery_from(response: httpx.Response, backoff: float) -> Delivery:
    status, headers, body = response.status_code, response.headers, _body_of(response)
    is_spent = headers.get("X-RateLimit-Remaining") == "0"
    pause = _seconds(headers.get("X-RateLimit-Reset-After"), 1) if is_spent else 0
    if response.is_success:
        return Delivery(True, pause, problem="")
    if status == 429:
        wait = _seconds(body.get("retry_after"), _seconds(headers.get("Retry-After"), backoff))
        long = "Discord has asked Sixfold to wait. Nothing is lost."
        return Delivery(False, wait, long if wait > LONGEST_BACKOFF else None)
    code = body["code"] if isinstance(body.get("code"), int) else 0
    if code in BAD_ADDRESS or status in (401, 404):
        return Delivery(False, problem=BAD_ADDRESS.get(code, DELETED), stop=True)
    if code in BLOCKED or (code and status == 400):
        reason = one_line(str(body.get("message") or f"Error {code}"))[:REASON_LENGTH]
        return Delivery(False, pause, problem="", refusal=reason)
    problem = f"Discord answered with error {status}. Sixfold keeps trying."
    return Delivery(False, max(backoff, pause), problem)


def _body_of(response: httpx.Response) -> dict[str, Any]:
    """Empty unless Discord itself answered: its proxy's errors are HTML."""
    with suppress(ValueError):
        if isinstance(body := response.json(), dict):
            return body
    return {}


def _seconds(value: Any, default: float) -> float:
    try:
        seconds = float(value)
    except (TypeError, ValueError):
        return default
    return seconds if 0 <= seconds <= 86_400 else default
