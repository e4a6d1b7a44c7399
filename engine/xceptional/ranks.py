"""Ranks, and the target that a rank and an Ability Score give."""

from enum import IntEnum

MAX_SCORE = 4
MAX_SHIFT = 1


class Rank(IntEnum):
    """The rows of the target table. Weak and Rank 5 arise only from a shift."""

    WEAK = -1
    UNSKILLED = 0
    ONE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5

    @property
    def label(self) -> str:
        return f"Rank {self.value}" if self >= Rank.ONE else self.name.title()


MAX_RANK = Rank.FOUR
RANK_TITLES = {1: "Decent", 2: "Capable", 3: "Brilliant", 4: "Amazing"}


def target(score: int, rank: Rank) -> int:
    if rank is Rank.WEAK:
        return score - 2
    if rank is Rank.UNSKILLED:
        return score - 1
    return score * rank
