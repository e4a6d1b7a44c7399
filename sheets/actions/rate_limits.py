"""Rate limits. Their state is in the database, so they hold across any number of processes."""

import time

from django.conf import settings

from sheets.actions.refusals import TooOften
from sheets.limits import Rate


def spend(rate: Rate, rested_at: float) -> float:
    """Take one from an allowance that refills steadily. Returns when it will be whole again."""
    now = time.time()
    rested_at = max(now, rested_at) + rate.seconds / (rate.times * settings.RATE_FACTOR)
    if rested_at - now > rate.seconds:
        raise TooOften(rate.things, rested_at - now - rate.seconds)
    return float(rested_at)
