"""How an exact chance is shown."""

from fractions import Fraction
from math import floor


def percent(chance: Fraction) -> str:
    """Round once, halves up, and never make an uncertain chance look certain."""
    rounded = floor(chance * 100 + Fraction(1, 2))
    if rounded == 0 and chance > 0:
        return "<1%"
    if rounded == 100 and chance < 1:
        return ">99%"
    return f"{rounded}%"
