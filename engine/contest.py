"""House rule: a contest between two ordinary rolls."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

Strength = int
"""How well one side did. The higher wins, and equal ones tie."""


class Chances(NamedTuple):
    first: Fraction
    tie: Fraction
    second: Fraction


def chances(first: Mapping[Strength, Fraction], second: Mapping[Strength, Fraction]) -> Chances:
    """Each side gives the chance of each of its strengths."""
    wins = tie = Fraction(0)
    for strength, chance in first.items():
        wins += chance * sum(other for weaker, other in second.items() if weaker < strength)
        tie += chance * second.get(strength, 0)
    return Chances(wins, tie, 1 - wins - tie)
