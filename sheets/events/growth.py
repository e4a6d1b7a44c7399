"""How a character's ratings, ranks and powers change once they are written."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Difference:
    """What became of one rating, rank or power."""

    key: str
    """Tells it from any other on its sheet, whatever it is renamed."""
    name: str
    before: int | None
    after: int | None
    """None while it is not on the sheet. A power with no dice has 0."""


@dataclass(frozen=True)
class Grew:
    """A purchase with experience."""

    character: str
    gain: Difference
    price: int


@dataclass(frozen=True)
class SheetChanged:
    """Changes made by hand once play has begun. A run of them by one person is one entry."""

    character: str
    differences: tuple[Difference, ...]
    """Empty if all was put back as it had been."""
