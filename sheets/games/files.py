"""Character files: a document as versioned JSON. docs/formats.md describes them."""

import json
from base64 import b64decode, b64encode
from typing import Any

from django.core.exceptions import ValidationError

from sheets import limits, pictures
from sheets.games.documents import Entries, NewCharacter, document_of, entries_of, read_document
from sheets.games.inputs import bare
from sheets.games.parts import Document
from sheets.games.registry import GAMES, AnyGame
from sheets.models import Character

FORMAT = "sixfold-character"
VERSION = 2
ENVELOPE = ("format", "version", "game", "portrait")
"""The fields of a file that are not part of its document."""
TOO_LARGE = "A character file can be at most 1 MB, besides a small portrait."
_ESCAPED = bytes(range(32)) + b'"\\'
_LINE = 36
"""The most that a value's name, indent and punctuation add, with its share of its entry's."""


def write_file(
    game: AnyGame,
    character: Character,
    entries: Entries | None = None,
    portrait: bytes | None = None,
) -> bytes:
    header = {"format": FORMAT, "version": VERSION, "game": game.slug}
    document = header | document_of(game, character, entries or entries_of(game, character))
    if portrait:
        document["portrait"] = data_address(portrait)
    return f"{json.dumps(document, ensure_ascii=False, indent=2)}\n".encode()


def fits_a_file(game: AnyGame, character: Character, entries: Entries) -> bool:
    """Only a sheet that comes near the limit is written out to see."""
    return (
        most_bytes(game, character, entries) <= limits.FILE_BYTES
        or len(write_file(game, character, entries)) <= limits.FILE_BYTES
    )


def most_bytes(game: AnyGame, character: Character, entries: Entries) -> int:
    """A size that its file does not pass."""
    values = [
        getattr(row, name)
        for part in (game.basics, *game.parts)
        for row in entries.get(part.key, [character])
        for name in part.form.base_fields
    ]
    text = "".join(map(str, values)).encode()
    escapes = len(text) - len(text.translate(None, _ESCAPED))
    listed = sum(len(value) for value in values if isinstance(value, list))
    return len(text) + 5 * escapes + _LINE * (len(values) + listed + len(entries) + len(ENVELOPE))


def data_address(picture: bytes) -> str:
    return f"data:{pictures.MEDIA_TYPE};base64,{b64encode(picture).decode()}"


def read_file(game: AnyGame, content: bytes) -> NewCharacter:
    """Raises ValidationError with what is wrong, and where."""
    document = _parse(content)
    header = {bare(k): document.pop(k) for k in list(document) if bare(k) in ENVELOPE}
    if bare(str(header.get("format"))) != bare(FORMAT):
        raise ValidationError(f'This is not a Sixfold character: it lacks "format": "{FORMAT}".')
    version = str(header.get("version")).strip().removesuffix(".0")
    if not (version.isdecimal() and len(version) < 10 and int(version) > 0):
        raise ValidationError(f"version: This must be a whole number, such as {VERSION}.")
    if int(version) > VERSION:
        raise ValidationError(
            f"This file is from a newer Sixfold (format version {version}; this server reads "
            f"up to version {VERSION}). Ask the host to upgrade."
        )
    theirs = GAMES.get(bare(str(header.get("game"))))
    if theirs is None:
        raise ValidationError(f"game: This must be {' or '.join(GAMES)}.")
    if theirs is not game:
        raise ValidationError(f"This character is for {theirs.title}, not {game.title}.")
    new = read_document(game, document)
    if not fits_a_file(game, new.character, new.entries):
        raise ValidationError(f"{TOO_LARGE} This one would pass that once exported again.")
    new.portrait = _portrait(header.get("portrait"))
    return new


def _portrait(address: object) -> bytes | None:
    if address is None or address == "":
        return None
    try:
        content = b64decode(str(address).split("base64,")[1])
        return pictures.framed(content, pictures.PORTRAIT)
    except (IndexError, ValueError):
        problem = "This must be a whole picture as a base64 data: address."
    except ValidationError as error:
        problem = error.messages[0]
    raise ValidationError(f"portrait: {problem} Remove this field to import the rest.")


def _parse(content: bytes) -> Document:
    if len(content) > limits.FILE_WITH_PORTRAIT_BYTES:
        raise ValidationError(TOO_LARGE)
    if not content.strip():
        raise ValidationError("This file is empty.")
    try:
        document = json.loads(content, strict=False, object_pairs_hook=_without_repeats)
        json.dumps(document, ensure_ascii=False).encode()  # JSON can spell half a character.
    except json.JSONDecodeError as error:
        raise ValidationError(
            f"This is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}. "
            "Look for a missing or extra comma, quote or bracket."
        ) from None
    except UnicodeError:
        raise ValidationError("This is not Unicode text. Save the file as UTF-8.") from None
    except (RecursionError, ValueError):
        raise ValidationError("This file is nested too deeply, or a number is too long.") from None
    if not isinstance(document, dict):
        raise ValidationError("This is not a Sixfold character: it must start with {.")
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> Document:
    seen = set()
    for key, _ in pairs:
        if bare(key) in seen:
            raise ValidationError(f"{key!a} appears twice in one place. Keep one of them.")
        seen.add(bare(key))
    return dict(pairs)
