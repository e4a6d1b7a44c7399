from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from django import forms

from engine.xceptional.creation import SCORE_SPREADS, SKILL_SPREAD, starting_combat_ranks
from engine.xceptional.heroes import ABILITIES, CLASSES, COMBAT_RANKS
from engine.xceptional.ranks import MAX_RANK, MAX_SCORE
from sheets import limits
from sheets.games.creation import Answers, CreationForm, with_suggestions
from sheets.games.inputs import Choice, Suggesting
from sheets.games.parts import Document, refuse_taken
from sheets.games.xceptional.parts import ABILITY_OF, SKILL_IDEAS
from sheets.models.fields import LineInput

FIRST_WORDS = ("Neon", "Granite", "Midnight", "Static", "Copper", "Zero", "Velvet", "Turbo")
LAST_WORDS = ("Comet", "Moth", "Warden", "Echo", "Lynx", "Anvil", "Mirage", "Spark")
SLOTS = range(len(SKILL_SPREAD))


class NewHero(CreationForm):
    hero_class = Choice(CLASSES, label="Class", widget=forms.RadioSelect)

    choices_template = "xceptional/creation.html"

    def __init__(self, answers: Mapping[str, Any]) -> None:
        super().__init__(answers)
        for ability in ABILITIES:
            self.add_dots(f"score_{ability}", ability, 1, MAX_SCORE)
        for name in COMBAT_RANKS:
            self.add_dots(f"combat_{name}", name, 0, int(MAX_RANK))
        for slot in SLOTS:
            self.fields[f"skill_{slot}_name"] = LineInput(
                label=f"Skill {slot + 1}",
                max_length=limits.NAME_LENGTH,
                required=False,
                widget=Suggesting(list(ABILITY_OF)),
            )
            self.fields[f"skill_{slot}_ability"] = Choice(ABILITIES, label="Ability")
            self.add_dots(f"skill_{slot}_rank", "Rank", 0, int(MAX_RANK))

    @property
    def scores(self) -> list[forms.BoundField]:
        return self.group("score_")

    @property
    def combat(self) -> list[forms.BoundField]:
        return self.group("combat_")

    @property
    def skills(self) -> list[list[forms.BoundField]]:
        return [self.group(f"skill_{slot}_") for slot in SLOTS]

    def completed(self, answers: Answers) -> Answers:
        style = CLASSES.get(answers.get("hero_class", ""), CLASSES["Brawler"])
        order = sorted(ABILITIES, key=lambda ability: ability != style.ability)
        combat = {
            f"combat_{name}": rank for name, rank in starting_combat_ranks(style.hero_class).items()
        }
        skills = _skills([(SKILL_IDEAS[ability][0], ability) for ability in ABILITIES])
        named = skills | answers
        brought = [{f"skill_{slot}_ability": _ability_for(named, slot)} for slot in SLOTS]
        for group in brought:
            skills |= group
        answers = {"hero_class": style.hero_class} | skills | answers
        return with_suggestions(answers, _scores(order, SCORE_SPREADS[0]), combat, *brought)

    @classmethod
    def surprise(cls, source: Random) -> Answers:
        style = source.choice(list(CLASSES.values()))
        others = source.sample([a for a in ABILITIES if a != style.ability], len(ABILITIES) - 1)
        ideas = [(name, ability) for ability, names in SKILL_IDEAS.items() for name in names]
        name = f"{source.choice(FIRST_WORDS)} {source.choice(LAST_WORDS)}"
        return (
            {"name": name, "hero_class": style.hero_class}
            | _scores([style.ability, *others], source.choice(SCORE_SPREADS))
            | _skills(source.sample(ideas, len(SLOTS)))
        )

    def clean(self) -> None:
        names = list(COMBAT_RANKS)
        for slot in SLOTS:
            if name := self.cleaned_data.get(f"skill_{slot}_name"):
                refuse_taken(name, names, "skill")
                names.append(name)

    def document(self) -> Document:
        answers = self.cleaned_data
        return {
            "name": answers["name"],
            "concept": answers["concept"],
            "hero_class": answers["hero_class"],
            "abilities": [{"name": name, "full": answers[f"score_{name}"]} for name in ABILITIES],
            "combat": [
                {"name": name, "ability": ability, "rank": answers[f"combat_{name}"]}
                for name, ability in COMBAT_RANKS.items()
            ],
            "skills": [
                {field: answers[f"skill_{slot}_{field}"] for field in ("name", "ability", "rank")}
                for slot in SLOTS
                if answers[f"skill_{slot}_name"]
            ],
        }


def _ability_for(answers: Answers, slot: int) -> str:
    """A suggested skill brings its ability. Any other keeps the one that is chosen."""
    name = answers[f"skill_{slot}_name"].strip().title()
    return ABILITY_OF.get(name) or answers[f"skill_{slot}_ability"]


def _scores(order: Sequence[str], spread: Sequence[int]) -> Answers:
    return {f"score_{ability}": score for ability, score in zip(order, spread, strict=True)}


def _skills(skills: Sequence[tuple[str, str]]) -> Answers:
    return {
        f"skill_{slot}_{field}": value
        for slot, (name, ability) in enumerate(skills)
        for field, value in (("name", name), ("ability", ability), ("rank", SKILL_SPREAD[slot]))
    }
