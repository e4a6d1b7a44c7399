"""What experience buys, as a later Portuguese translation of uncertain edition prices it."""

from engine.qwixalted.exalts import Kind

SPELL = 1
BACKGROUND_DOT = 1


def of_essence(new_rating: int) -> int:
    return new_rating


def of_trait(kind: Kind, new_rating: int) -> int:
    return new_rating * _factor(kind)


def of_charm(kind: Kind) -> int:
    return _factor(kind)


def _factor(kind: Kind) -> int:
    return 2 if kind.name == "Lunar" else 1
