from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from django import forms
from django.utils.text import slugify

from engine.qwixalted.creation import starting_ratings
from engine.qwixalted.exalts import KINDS, MAX_TRAIT, Kind
from sheets.games.creation import Answers, CreationForm, with_suggestions
from sheets.games.inputs import Choice
from sheets.games.parts import Document

FIRST_WORDS = ("Amber", "Ninth", "Quiet", "Hollow", "Winter", "Laughing", "Iron", "Wandering")
LAST_WORDS = ("Crane", "Lantern", "Thorn", "River", "Jackal", "Ember", "Willow", "Bell")


class NewExalt(CreationForm):
    kind = Choice(KINDS, widget=forms.RadioSelect)

    choices_template = "qwixalted/creation.html"

    def __init__(self, answers: Mapping[str, Any]) -> None:
        self.chosen = kind = KINDS.get(answers.get("kind", ""), KINDS["Solar"])
        order = sorted(kind.traits, key=lambda trait: trait != answers.get("caste"))
        order[1:] = sorted(order[1:], key=lambda trait: trait != answers.get("favoured"))
        self.order = order
        super().__init__(answers)
        if kind.favoured:
            self.fields["caste"] = Choice(kind.castes, widget=forms.RadioSelect)
        if kind.favoured > 1:
            others = [trait for trait in kind.traits if trait != order[0]]
            self.fields["favoured"] = Choice(
                others, label="Also favoured", widget=forms.RadioSelect
            )
        for trait, abilities in kind.traits.items():
            self.add_dots(_field(kind, trait), trait, 1, MAX_TRAIT)
            self.fields[_field(kind, trait)].help_text = ", ".join(abilities)

    @property
    def traits(self) -> list[forms.BoundField]:
        return self.group("trait_")

    @property
    def favourites(self) -> list[str]:
        return self.order[: self.chosen.favoured]

    def completed(self, answers: Answers) -> Answers:
        kind = self.chosen
        answers = {"kind": kind.name} | answers | _castes(self.order)
        return with_suggestions(answers, _ratings(kind, self.order, self.favourites))

    @classmethod
    def surprise(cls, source: Random) -> Answers:
        kind = source.choice(list(KINDS.values()))
        order = source.sample(list(kind.traits), len(kind.traits))
        dealt = [order[0], *source.sample(order[1:], len(order) - 1)]
        name = f"{source.choice(FIRST_WORDS)} {source.choice(LAST_WORDS)}"
        ratings = _ratings(kind, dealt, order[: kind.favoured])
        return {"name": name, "kind": kind.name} | _castes(order) | ratings

    def document(self) -> Document:
        answers = self.cleaned_data
        return {
            "name": answers["name"],
            "concept": answers["concept"],
            "kind": answers["kind"],
            "caste": answers.get("caste", ""),
            "traits": [
                {
                    "name": trait,
                    "rating": answers[_field(self.chosen, trait)],
                    "favoured": trait in self.favourites,
                    "abilities": list(abilities),
                }
                for trait, abilities in self.chosen.traits.items()
            ],
        }


def _castes(order: Sequence[str]) -> Answers:
    return {"caste": order[0], "favoured": order[1]}


def _ratings(kind: Kind, order: Sequence[str], favoured: Sequence[str]) -> Answers:
    ratings = starting_ratings(kind, order, favoured)
    return {_field(kind, trait): rating for trait, rating in ratings.items()}


def _field(kind: Kind, trait: str) -> str:
    """Each kind has its own fields, so a change of kind starts from that kind's spread."""
    return slugify(f"trait_{kind.name} {trait}")
