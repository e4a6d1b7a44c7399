"""The parts of an Xceptional sheet."""

from typing import Any

from django import forms

from engine.xceptional.heroes import ABILITIES, CLASSES, COMBAT_RANKS
from engine.xceptional.ranks import MAX_RANK, MAX_SCORE, RANK_TITLES
from sheets.games.inputs import Choice, Dots, Suggesting
from sheets.games.parts import Part
from sheets.models import AbilityScore, Hero, Skill, Xception
from sheets.models.fields import WholeNumber

SKILL_IDEAS = {
    "Rage": ("Athletics", "Demolition", "Endurance", "Intimidation", "Leadership", "Streetwise"),
    "Precognition": ("Forensics", "Hacking", "Investigation", "Medicine", "Notice", "Science"),
    "Grace": ("Acrobatics", "Charm", "Disguise", "Driving", "Piloting", "Stealth"),
}
"""Sixfold's suggestions. The game's own list of skills was not found."""

ABILITY_OF = dict(sorted((name, key) for key, names in SKILL_IDEAS.items() for name in names))


class HeroForm(forms.ModelForm[Hero]):
    hero_class = Choice(CLASSES, label="Class")

    class Meta:
        model = Hero
        fields = ["name", "hero_class", "level", "concept", "experience", "notes"]


class ScoreForm(forms.ModelForm[AbilityScore]):
    name = Choice(ABILITIES)
    current = WholeNumber(required=False, min_value=0, max_value=MAX_SCORE)

    class Meta:
        model = AbilityScore
        fields = ["name", "full", "current"]
        widgets = {"full": Dots(1, MAX_SCORE)}

    def clean_current(self) -> Any:
        current, full = self.cleaned_data["current"], self.cleaned_data.get("full", MAX_SCORE)
        if current is not None and current > full:
            raise forms.ValidationError(f"The current score cannot pass the full score, {full}.")
        return full if current is None else current


class SkillForm(forms.ModelForm[Skill]):
    ability = Choice(ABILITIES)

    class Meta:
        model = Skill
        fields = ["name", "ability", "rank"]
        widgets = {"name": Suggesting(ABILITY_OF, "ability"), "rank": Dots(0, int(MAX_RANK))}


class CombatRankForm(SkillForm):
    name = Choice(COMBAT_RANKS)


class XceptionForm(forms.ModelForm[Xception]):
    class Meta:
        model = Xception
        fields = ["name", "text"]


BASICS = Part("basics", "Hero", HeroForm, fixed=["experience"], rated="level")
PARTS = (
    Part(
        "abilities",
        "Abilities",
        ScoreForm,
        "scores",
        fixed=["name", "current"],
        in_profile=False,
        hint=", ".join(f"{rank} is {title}" for rank, title in RANK_TITLES.items()) + ".",
        rated="full",
    ),
    Part(
        "combat",
        "Combat ranks",
        CombatRankForm,
        "skills",
        {"combat": True},
        fixed=["name"],
        in_profile=False,
        hint="Rank 0 is Unskilled. Strike with Rage and Resist with Precognition are the "
        "game’s pairings; the other four are Sixfold’s house rule.",
        rated="rank",
    ),
    Part(
        "skills",
        "Skills",
        SkillForm,
        "skills",
        {"combat": False},
        noun="skill",
        asks=["name", "ability"],
        in_profile=False,
        hint="Name your own. The suggestions are Sixfold’s.",
        scope="skills",
        unique="skill",
        rated="rank",
    ),
    Part("xceptions", "Xceptions", XceptionForm, "xceptions", noun="Xception", is_power=True),
)
