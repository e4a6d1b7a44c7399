"""Converting a character to and from a document: the plain values in a character file."""

from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.forms import model_to_dict

from sheets import limits
from sheets.games.inputs import Names, spelled_as_in
from sheets.games.parts import Document, Part
from sheets.games.registry import AnyGame
from sheets.models import Character, Picture

Entries = dict[str, list[Any]]
"""A sheet's entries, by the key of their part."""


def entries_of(game: AnyGame, character: Character) -> Entries:
    return {part.key: part.entries(character) for part in game.parts}


def document_of(game: AnyGame, character: Character, entries: Entries) -> Document:
    document = _field_values(game.basics, character)
    for part in game.parts:
        document[part.key] = [_field_values(part, entry) for entry in entries[part.key]]
    return document


def _field_values(part: Part, instance: Model) -> Document:
    return {name: getattr(instance, name) for name in part.form.base_fields}


@dataclass
class NewCharacter:
    """A valid character that is not stored yet."""

    character: Character
    entries: Entries
    unknown: list[str]
    """The document's unrecognised fields, which were ignored, each with its location."""
    portrait: bytes | None = None

    def save(self) -> Character:
        self.character.save()
        for entries in filter(None, self.entries.values()):
            for entry in entries:
                entry.character = self.character
            type(entries[0]).objects.bulk_create(entries)
        if self.portrait:
            Picture.objects.create(
                table=self.character.table, character=self.character, content=self.portrait
            )
        return self.character


def read_document(game: AnyGame, document: Document) -> NewCharacter:
    """Check a whole document. Raises ValidationError, naming each bad value with its place."""
    parser = _DocumentParser()
    keys = [part.key for part in game.parts]
    values = {spelled_as_in(keys, key): value for key, value in document.items()}
    lists = {key: values.pop(key, None) for key in keys}
    character = parser.entry(game.basics, values, "")
    entries = {part.key: parser.entries(part, lists[part.key]) for part in game.parts}
    if parser.problems:
        raise ValidationError(parser.problems)
    game.check(character, entries)
    return NewCharacter(character, entries, parser.unknown)


@dataclass
class _DocumentParser:
    """Builds unsaved models through each part's form, and collects every error on the way."""

    problems: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)

    def entries(self, part: Part, listed: Any) -> list[Any]:
        if listed is None:
            return []
        if not isinstance(listed, list):
            self.problems.append(f"{part.key}: This must be a list, in square brackets.")
            return []
        if len(listed) > limits.LIST_LENGTH:
            self.problems.append(f"{part.key}: A list holds at most {limits.LIST_LENGTH} entries.")
            return []
        return [self.entry(part, v, f"{part.key}, entry {n}, ") for n, v in enumerate(listed, 1)]

    def entry(self, part: Part, values: Any, place: str) -> Any:
        instance, fields = part.blank(), part.form.base_fields
        data = model_to_dict(instance, fields)
        for key, value in (values if isinstance(values, dict) else {"name": values}).items():
            name = spelled_as_in(fields, key)
            if name not in fields:
                self.unknown.append(f"{place}{key}")
            elif isinstance(value, dict | list) and not isinstance(fields[name], Names):
                self.problems.append(f"{place}{name}: This must be a single value.")
            elif value is not None:
                data[name] = value
        form = part.form(data, instance=instance)
        for name, errors in form.errors.items():
            self.problems += [f"{place}{name}: {error}" for error in errors]
        return instance
