"""The parts of a sheet. Edit mode, character files and creation all work from these."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from sheets.models import Character, listed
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

    @property
    def editable(self) -> list[str]:
        return [name for name in self.form.base_fields if name not in self.fixed]

    def entries(self, character: Character, removed: bool = False) -> list[Any]:
        marks = {**self.marks, "removed": removed}.items()
        related = listed(getattr(character, self.relation))
        return [entry for entry in related if all(getattr(entry, k) == v for k, v in marks)]

    def blank(self) -> Any:
        """A new, unsaved entry of this part."""
        return self.form._meta.model(**self.marks)


def refuse_repeats(names: Iterable[str], noun: str) -> None:
    """Raise `ValidationError` if two names are the same, ignoring case."""
    names = list(names)
    counts = Counter(name.casefold() for name in names)
    for name in names:
        if counts[name.casefold()] > 1:
            raise ValidationError(f"There is already a {noun} called “{name}”.")


def require_each_once(names: Iterable[str], wanted: Iterable[str], place: str) -> None:
    """Raise `ValidationError` unless each wanted name appears exactly once."""
    counts = Counter(names)
    for name in wanted:
        if counts[name] != 1:
            problem = "is missing" if not counts[name] else "appears more than once"
            raise ValidationError(f"{place}: {name} {problem}.")
