"""The parts of a Qwixalted sheet."""

from django import forms

from engine.qwixalted import exalts
from sheets.games.inputs import Choice, Dots, Names, Suggesting
from sheets.games.parts import Part
from sheets.models import Bonus, Exalt, Intimacy, Trait, Weapon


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


class TraitForm(forms.ModelForm[Trait]):
    abilities = Names(exalts.ABILITIES)

    class Meta:
        model = Trait
        fields = ["name", "rating", "favoured", "abilities"]
        widgets = {"rating": Dots(1, exalts.MAX_TRAIT)}


class CharmForm(forms.ModelForm[Bonus]):
    abilities = Names(exalts.ABILITIES, label="Only for", help_text="Abilities, with commas")

    class Meta:
        model = Bonus
        fields = ["name", "dice", "abilities", "text"]


class BackgroundForm(CharmForm):
    dice = forms.IntegerField(
        label="Dots",
        min_value=1,
        max_value=exalts.MAX_BACKGROUND,
        widget=Dots(1, exalts.MAX_BACKGROUND),
    )

    class Meta(CharmForm.Meta):
        widgets = {"name": Suggesting(exalts.BACKGROUNDS)}


class WeaponForm(forms.ModelForm[Weapon]):
    ability = Choice(exalts.ABILITIES)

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
    fixed=["limit", "damage", "wound_penalty", "experience"],
    hint="Seven health boxes, five Limit boxes and the suggested Virtues are Sixfold’s house "
    "rules. Defence is half of Dodge’s Trait unless you override it.",
)
PARTS = (
    Part("traits", "Traits", TraitForm, "traits", fixed=["abilities"]),
    Part("charms", "Charms", CharmForm, "bonuses", {"kind": Bonus.Kind.CHARM}, noun="Charm"),
    Part("spells", "Spells", CharmForm, "bonuses", {"kind": Bonus.Kind.SPELL}, noun="spell"),
    Part(
        "backgrounds",
        "Backgrounds and artifacts",
        BackgroundForm,
        "bonuses",
        {"kind": Bonus.Kind.BACKGROUND},
        noun="Background",
    ),
    Part("weapons", "Weapons", WeaponForm, "weapons", noun="weapon"),
    Part("intimacies", "Intimacies", IntimacyForm, "intimacies", noun="intimacy"),
)
