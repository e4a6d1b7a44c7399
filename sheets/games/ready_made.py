"""The characters that come with each game. They are ordinary character documents."""

import json
from functools import cache
from importlib.resources import files

from sheets.games.parts import Document


@cache
def ready_made(game_slug: str) -> dict[str, Document]:
    """A game's ready-made characters, by name."""
    folder = files(f"sheets.games.{game_slug}") / "ready_made"
    paths = sorted(folder.iterdir(), key=lambda path: path.name)
    return {document["name"]: document for document in (json.loads(p.read_bytes()) for p in paths)}
