"""Why an action did not happen. Each message is for the person who tried."""

from math import ceil

from sheets.events.codec import payload_of
from sheets.events.redaction import Sight, redacted
from sheets.events.wording import title
from sheets.models import Event

GONE = "That is no longer on the sheet."


class Refusal(Exception):
    """The table's state does not allow it."""

    status = 409


class Full(Refusal):
    status = 422

    @classmethod
    def check(cls, count: int, most: int, things: str) -> None:
        if count > most:
            raise cls(f"A table holds at most {most} {things}.")


class TooOften(Refusal):
    status = 429

    def __init__(self, things: str, wait: float) -> None:
        self.wait = ceil(wait)
        super().__init__(f"That is too many {things}. Try again in {self.wait} s.")


class Blocked(Refusal):
    """A correction cannot be made while a later entry stands."""

    def __init__(self, reason: str, later: Event) -> None:
        entry = redacted(payload_of(later), Sight.ALL)
        super().__init__(
            f"{reason}. Take back {title(entry) if entry else 'the last change'} first."
        )
