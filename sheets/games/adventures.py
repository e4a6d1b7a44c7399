"""Each game's built-in adventure, read from `<game>/adventure.toml`."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import cattrs


@dataclass(frozen=True)
class Npc:
    """One that is named again in a later scene is the same NPC."""

    name: str
    count: int = 1
    notes: str = ""
    numbers: dict[str, str] = field(default_factory=dict)
    """As a GM would type them in the game's NPC form."""


@dataclass(frozen=True)
class Clock:
    name: str
    size: int
    secret: bool = False


@dataclass(frozen=True)
class Handout:
    title: str
    text: str


@dataclass(frozen=True)
class Scene:
    title: str
    notes: str
    in_force: tuple[str, ...] = ()
    suggested: tuple[str, ...] = ()
    """These two are complications, as a GM would type them."""
    npcs: tuple[Npc, ...] = ()
    clocks: tuple[Clock, ...] = ()
    handouts: tuple[Handout, ...] = ()


@dataclass(frozen=True)
class Adventure:
    title: str
    pitch: str
    scenes: tuple[Scene, ...]


@cache
def adventure_of(game: str) -> Adventure:
    with (Path(__file__).parent / game / "adventure.toml").open("rb") as file:
        return cattrs.Converter(forbid_extra_keys=True).structure(tomllib.load(file), Adventure)
