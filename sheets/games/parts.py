"""The parts of a sheet. Edit mode, character files and creation all work from these."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from engine.names import isolated, same_name
from sheets.models import Character, Entry, kept, listed
from sheets.models.complication import Scope

Document = dict[str, Any]
"""A whole character as plain values: the content of a character file."""


@dataclass(frozen=True, eq=False)
class Part:
    """One section of a sheet: the character's own fields, or a list of entries such as skills."""

    key: str
    """Its name in URLs and in character files."""
    title: str
    form: type[forms.ModelForm[Any]]
    relation: str = ""
    """The related name of its entries on `Character`. Empty for the character's own fields."""
    marks: Mapping[str, Any] = field(default_factory=dict)
    """The field values that select its entries, where several parts share a relation."""
    noun: str = ""
    """What one entry is called, if people can add and remove entries."""
    asks: Sequence[str] = ("name",)
    """The fields that adding an entry asks for."""
    fixed: Sequence[str] = ()
    """The fields that a file holds and edit mode does not offer."""
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Starting values to choose from when adding an entry."""
    in_profile: bool = True
    """Whether the sheet's profile lists it. False if the roll buttons already show it."""
    hint: str = ""
    scope: Scope | None = None
    """Which of a complication's lists can name its entries, if people can rename them."""
    unique: str = ""
    """What one entry is called, if it cannot take the name of another in its relation."""
    rated: str = ""
    """The field that holds a row's rating, rank or dice."""
    is_power: bool = False
    """Experience buys its entries whole, and does not raise them."""

    @property
    def grows(self) -> bool:
        """Whether experience can be spent on it, and changes to it are logged."""
        return bool(self.rated) or self.is_power

    @property
    def editable(self) -> list[str]:
        return [name for name in self.form.base_fields if name not in self.fixed]

    def entries(self, character: Character, removed: bool = False) -> list[Any]:
        marks = {**self.marks, "removed": removed}.items()
        related = listed(getattr(character, self.relation))
        return [entry for entry in related if all(getattr(entry, k) == v for k, v in marks)]

    def rows(self, character: Character, removed: bool = False) -> list[Any]:
        """Its entries, or the character whose own fields it is."""
        if self.relation:
            return self.entries(character, removed)
        return [] if removed else [character]

    def names(self, character: Character, but: Entry | None = None) -> list[str]:
        """The names on the sheet in its relation, which other parts may share."""
        return [e.name for e in kept(getattr(character, self.relation)) if e != but]

    def check_name(self, character: Character, entry: Entry) -> None:
        """Refuse an entry that is being added, renamed or brought back, if its name is taken."""
        if self.unique and not entry.removed:
            refuse_taken(entry.name, self.names(character, but=entry), self.unique)

    def blank(self) -> Any:
        """A new, unsaved entry of this part."""
        return self.form._meta.model(**self.marks)


def refuse_taken(name: str, others: Iterable[str], noun: str) -> None:
    for other in others:
        if same_name(name, other):
            raise _taken(other, noun)


def refuse_repeats(names: Iterable[str], noun: str) -> None:
    """Refuse what no sheet or file may hold: two names that differ in letter case at most.

    This is looser than `refuse_taken`, since stored sheets and version 1 files hold such pairs as
    "Thieves' cant" and "Thieves’ cant", and must keep both.
    """
    names = list(names)
    counts = Counter(name.casefold() for name in names)
    for name in names:
        if counts[name.casefold()] > 1:
            raise _taken(name, noun)


def _taken(name: str, noun: str) -> ValidationError:
    return ValidationError(f"There is already a {noun} called “{isolated(name)}”.")


def require_each_once(names: Iterable[str], wanted: Iterable[str], place: str) -> None:
    """Raise `ValidationError` unless each wanted name appears exactly once."""
    counts = Counter(names)
    for name in wanted:
        if counts[name] != 1:
            problem = "is missing" if not counts[name] else "appears more than once"
            raise ValidationError(f"{place}: {name} {problem}.")
