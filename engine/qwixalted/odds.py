"""The exact odds of a pool."""

from collections import Counter
from fractions import Fraction
from functools import cache

from engine.dice import FACES

SUCCESSES = {1: 0, 2: 0, 3: 0, 4: 1, 5: 1, 6: 2}
"""What each face is worth."""

EXCEPTIONAL = 5


@cache
def spread(dice: int) -> tuple[Fraction, ...]:
    """The chance of exactly 0, 1, 2 … successes."""
    ways = Counter({0: 1})
    for _ in range(dice):
        so_far, ways = ways, Counter()
        for successes, count in so_far.items():
            for face in FACES:
                ways[successes + SUCCESSES[face]] += count
    return tuple(Fraction(ways[successes], len(FACES) ** dice) for successes in sorted(ways))


@cache
def at_least(successes: int, dice: int) -> Fraction:
    return sum(spread(dice)[successes:], Fraction(0))


def average(dice: int) -> Fraction:
    """The mean number of successes."""
    return dice * Fraction(sum(SUCCESSES.values()), len(FACES))
