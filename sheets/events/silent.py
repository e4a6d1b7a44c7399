"""Changes that stay out of the log. They are events so that a repeated tap acts once."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Silent:
    """A change of which nothing needs to be remembered."""


@dataclass(frozen=True)
class ChipSet:
    key: str


@dataclass(frozen=True)
class ChipsReset:
    pass


@dataclass(frozen=True)
class EntryRemoved:
    """A line was taken off a character's sheet."""

    name: str


@dataclass(frozen=True)
class ScenePrepared:
    scene_id: int


@dataclass(frozen=True)
class FieldSaved:
    """A field on a sheet was saved, which changed these rows of one part and no others."""

    part: str
    rows: tuple[int, ...]
