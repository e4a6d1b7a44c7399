"""Whether a run of dice is ordinary luck."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import erfc, exp, pi, sqrt

from engine.dice import FACES

UNUSUAL = 0.05
"""Fair dice stray further than this one time in twenty."""
BAND_WIDTH = 1.96
"""Standard deviations to either side that hold the other nineteen."""
ENOUGH_DICE = 30
ENOUGH_ROLLS = 10
NEARLY_NORMAL = 9
"""From this variance on, the normal curve stands in for the exact sum."""


@dataclass(frozen=True)
class FaceCounts:
    counts: Sequence[int]
    """How often each face came up, from 1 to 6."""

    @property
    def dice(self) -> int:
        return sum(self.counts)

    @property
    def expected(self) -> float:
        return self.dice / len(FACES)

    @property
    def band(self) -> tuple[float, float]:
        """Where a fair face's count lies nineteen times in twenty."""
        spread = BAND_WIDTH * sqrt(self.expected * (1 - 1 / len(FACES)))
        return max(0, self.expected - spread), self.expected + spread

    @property
    def likelihood(self) -> float | None:
        """How often fair dice are at least this uneven (chi-squared, five degrees of freedom)."""
        if self.dice < ENOUGH_DICE:
            return None
        x = sum((count - self.expected) ** 2 for count in self.counts) / self.expected
        return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)


@dataclass(frozen=True)
class Successes:
    rolls_at: Mapping[Fraction, int]
    """How many rolls were made at each chance."""
    won: int

    @property
    def rolls(self) -> int:
        return sum(self.rolls_at.values())

    @property
    def expected(self) -> float:
        return sum(float(chance) * count for chance, count in self.rolls_at.items())

    @property
    def likelihood(self) -> float | None:
        """How often fair dice stray at least this far from the odds, either way."""
        if self.rolls < ENOUGH_ROLLS:
            return None
        variance = sum(float(p * (1 - p)) * count for p, count in self.rolls_at.items())
        if variance >= NEARLY_NORMAL:
            return erfc(max(0, abs(self.won - self.expected) - 0.5) / sqrt(2 * variance))
        usual = Fraction(sum((1 - p) * count for p, count in self.rolls_at.items()))
        gap = abs(self.rolls - self.won - usual)
        failures = enumerate(self._chances_of_failures(int(usual + gap)))
        return max(0, 1 - sum(chance for n, chance in failures if abs(n - usual) < gap))

    def _chances_of_failures(self, most: int) -> list[float]:
        """The chance of exactly 0, 1 … `most` failures."""
        chances = [1.0] + [0.0] * most
        for chance, count in self.rolls_at.items():
            p = float(chance)
            for _ in range(count):
                chances = [
                    a * p + b * (1 - p) for a, b in zip(chances, [0, *chances], strict=False)
                ]
        return chances
