"""Why an action did not happen. Each message is for the person who tried."""

from math import ceil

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
