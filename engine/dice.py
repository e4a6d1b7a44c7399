"""The source of dice."""

from random import Random, SystemRandom

FACES = (1, 2, 3, 4, 5, 6)
OS_RANDOMNESS = SystemRandom()

Faces = tuple[int, ...]


def throw(count: int, source: Random = OS_RANDOMNESS) -> Faces:
    """Throw `count` fair six-sided dice."""
    return tuple(source.choice(FACES) for _ in range(count))


def dice_in_words(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"
