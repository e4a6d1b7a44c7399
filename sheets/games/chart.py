"""A column chart of chances, measured in percent so that it fits any width with unscaled text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

GAP = Fraction(1, 6)
"""The share of each column's room that is left empty."""
MOST_LABELS = 15
"""As many as fit under a chart on a narrow phone."""


@dataclass(frozen=True)
class Column:
    label: str
    chance: Fraction
    kind: str = ""
    exceptional: Fraction = Fraction(0)
    """The part of `chance` that is drawn as exceptional."""


@dataclass(frozen=True)
class Bar:
    """A column in its place. Every measure is a share of the plot."""

    kind: str
    left: Fraction
    middle: Fraction
    width: Fraction
    height: Fraction
    exceptional: Fraction
    label: str


@dataclass(frozen=True)
class Chart:
    columns: Sequence[Column]

    @property
    def top(self) -> Fraction:
        """The scale ends at the next 10% up."""
        return Fraction(ceil(max(column.chance for column in self.columns) * 10), 10)

    @property
    def half(self) -> Fraction:
        return self.top / 2

    def bars(self) -> Iterator[Bar]:
        room, top = Fraction(1, len(self.columns)), self.top
        step = ceil(len(self.columns) / MOST_LABELS)
        for place, column in enumerate(self.columns):
            yield Bar(
                column.kind,
                left=room * (place + GAP / 2),
                middle=room * (place + Fraction(1, 2)),
                width=room * (1 - GAP),
                height=column.chance / top,
                exceptional=column.exceptional / top,
                label="" if place % step else column.label,
            )
