"""The form that makes a new character."""

from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar
from urllib.parse import urlencode

from django import forms

from sheets import limits
from sheets.games.inputs import Dots
from sheets.games.parts import Document
from sheets.models.fields import LineInput, WholeNumber

Answers = dict[str, Any]


class CreationForm(forms.Form):
    """Always bound: what has not been answered yet takes the starting rules' suggestion."""

    name = LineInput(label="Character name", max_length=limits.NAME_LENGTH)
    concept = LineInput(max_length=limits.LINE_LENGTH, required=False)
    suggested = forms.CharField(widget=forms.HiddenInput, required=False)
    """The ratings last suggested, which tells them from those that the player has set."""

    choices_template: ClassVar[str]

    def __init__(self, answers: Mapping[str, Any]) -> None:
        super().__init__(self.completed(dict(answers)), label_suffix="")

    def completed(self, answers: Answers) -> Answers:
        raise NotImplementedError

    @classmethod
    def surprise(cls, source: Random) -> Answers:
        """Random answers that follow the starting rules."""
        raise NotImplementedError

    def document(self) -> Document:
        raise NotImplementedError

    def add_dots(self, name: str, label: str, low: int, high: int) -> None:
        self.fields[name] = WholeNumber(
            label=label, min_value=low, max_value=high, widget=Dots(low, high)
        )

    def group(self, prefix: str) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(prefix)]


def with_suggestions(answers: Answers, *groups: Answers) -> Answers:
    """Each group of ratings follows its suggestion until the player changes one of them."""
    earlier = answers.get("suggested", "").split()
    for group in groups:
        untouched = _written({name: answers.get(name) for name in group}) in earlier
        answers = answers | group if untouched else group | answers
    return answers | {"suggested": " ".join(map(_written, groups))}


def _written(ratings: Answers) -> str:
    return urlencode(sorted(ratings.items()))
