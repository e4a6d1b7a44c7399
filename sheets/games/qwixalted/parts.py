"""The parts of a Qwixalted sheet."""

from dataclasses import asdict
from typing import Any

from django import forms

from engine.qwixalted import exalts
from engine.qwixalted.combat import WEAPONS
from sheets.games.inputs import Choice, Dots, Names, Suggesting, YesOrNo
from sheets.games.parts import Part
from sheets.models import Bonus, Exalt, Intimacy, Trait, Weapon
from sheets.models.fields import WholeNumber


class ExaltForm(forms.ModelForm[Exalt]):
    kind = Choice(exalts.KINDS)

    class Meta:
        model = Exalt
        fields = [
            "name", "kind", "caste", "concept", "motivation", "essence", "virtue", "limit",
            "limit_boxes", "health", "damage", "wound_penalty", "soak", "defence", "experience",
            "notes",
        ]  # fmt: skip
        widgets = {"virtue": Suggesting(exalts.VIRTUES)}


class MoveHere(forms.Widget):
    """A Trait's Abilities, and a list from which to bring one more."""

    template_name = "qwixalted/move_here.html"

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        others = [ability for ability in exalts.ABILITIES if ability not in value.split(", ")]
        return {**super().get_context(name, value, attrs), "others": others}


class TraitForm(forms.ModelForm[Trait]):
    abilities = Names(exalts.ABILITIES, widget=MoveHere)
    favoured = YesOrNo()

    class Meta:
        model = Trait
        fields = ["name", "favoured", "rating", "abilities"]
        widgets = {"rating": Dots(1, exalts.MAX_TRAIT)}


class CharmForm(forms.ModelForm[Bonus]):
    abilities = Names(exalts.ABILITIES, label="Only for", help_text="Abilities, with commas")

    class Meta:
        model = Bonus
        fields = ["name", "dice", "abilities", "text"]


class BackgroundForm(CharmForm):
    dice = WholeNumber(
        label="Dots",
        min_value=1,
        max_value=exalts.MAX_BACKGROUND,
        widget=Dots(1, exalts.MAX_BACKGROUND),
    )

    class Meta(CharmForm.Meta):
        widgets = {"name": Suggesting(exalts.BACKGROUNDS)}


class WeaponForm(forms.ModelForm[Weapon]):
    ability = Choice(exalts.ABILITIES)
    in_hand = YesOrNo()

    class Meta:
        model = Weapon
        fields = ["name", "ability", "damage", "initiative", "defence", "in_hand"]


class IntimacyForm(forms.ModelForm[Intimacy]):
    class Meta:
        model = Intimacy
        fields = ["name"]


BASICS = Part(
    "basics",
    "Character",
    ExaltForm,
    fixed=["kind", "limit", "damage", "wound_penalty", "experience"],
    hint="Seven health boxes, five Limit boxes and the suggested Virtues are Sixfold’s house "
    "rules. Defence is half of Dodge’s Trait unless you override it.",
    rated="essence",
)
PARTS = (
    Part(
        "traits",
        "Traits",
        TraitForm,
        "traits",
        in_profile=False,
        hint="For every kind but Solars, the starting groups are Sixfold’s house rule.",
        scope="ratings",
        unique="Trait",
        rated="rating",
    ),
    Part(
        "charms",
        "Charms",
        CharmForm,
        "bonuses",
        {"kind": Bonus.Kind.CHARM},
        noun="Charm",
        rated="dice",
        is_power=True,
    ),
    Part(
        "spells",
        "Spells",
        CharmForm,
        "bonuses",
        {"kind": Bonus.Kind.SPELL},
        noun="spell",
        rated="dice",
        is_power=True,
    ),
    Part(
        "backgrounds",
        "Backgrounds and artifacts",
        BackgroundForm,
        "bonuses",
        {"kind": Bonus.Kind.BACKGROUND},
        noun="Background",
        rated="dice",
    ),
    Part(
        "weapons",
        "Weapons",
        WeaponForm,
        "weapons",
        noun="weapon",
        presets={name: asdict(stats) for name, stats in WEAPONS.items()},
    ),
    Part("intimacies", "Intimacies", IntimacyForm, "intimacies", noun="intimacy"),
)
