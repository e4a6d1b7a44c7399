"""The moves. Each chooses from the model's table, taps, and records what should have happened."""

from tests.random_play.moves import (
    amendments,
    characters,
    corrections,
    fights,
    growth,
    house,
    rolls,
    scenes,
    stage,
    story,
    turns,
)
from tests.random_play.moves.registry import MOVES

__all__ = [
    "MOVES",
    "amendments",
    "characters",
    "corrections",
    "fights",
    "growth",
    "house",
    "rolls",
    "scenes",
    "stage",
    "story",
    "turns",
]
