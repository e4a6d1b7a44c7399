"""A Qwixalted character and the lines on its sheet."""

from django.db import models
from django.db.models import Q

from engine.plan import signed
from engine.qwixalted import combat, exalts
from sheets import limits
from sheets.models.character import Character, Entry, listed
from sheets.models.fields import Line, Number, Text, options

MAX_HEALTH = 30
MAX_WOUNDS = 10


class Exalt(Character):
    kind = Line(choices=options(exalts.KINDS))
    caste = Line(blank=True)
    motivation = Line(max_length=limits.LINE_LENGTH, blank=True)
    essence = Number(low=0, high=10, default=1)
    virtue = Line("Great Virtue", blank=True)
    limit = Number(low=0, high=20, default=0)
    limit_boxes = Number("Limit boxes", low=1, high=20, default=exalts.LIMIT_BOXES)
    health = Number("health boxes", low=1, high=MAX_HEALTH, default=exalts.HEALTH_BOXES)
    damage = Number(low=0, high=MAX_HEALTH, default=0)
    wound_penalty = Number(low=0, high=MAX_WOUNDS, default=0)
    soak = Number(low=0, high=20, default=0)
    defence = Number("defence override", low=0, high=20, null=True, blank=True)

    @property
    def weapon_in_hand(self) -> "Weapon | None":
        return next((weapon for weapon in listed(self.weapons) if weapon.in_hand), None)

    @property
    def physical_defence(self) -> int:
        if self.defence is not None:
            return int(self.defence)
        dodge = next(t.rating for t in listed(self.traits) if combat.DEFENDS_WITH in t.abilities)
        weapon = self.weapon_in_hand
        return combat.physical_defence(dodge, weapon.defence if weapon else 0)


class Trait(Entry):
    character = models.ForeignKey(Exalt, models.CASCADE, related_name="traits")
    rating = Number(low=1, high=exalts.MAX_TRAIT)
    favoured = models.BooleanField(default=False)
    abilities = models.JSONField(default=list, blank=True)
    """The names of the Abilities under this Trait."""

    class Meta(Entry.Meta):
        constraints = [
            models.UniqueConstraint(fields=["character", "name"], name="one_trait_per_name")
        ]

    @property
    def summary(self) -> str:
        return str(self.rating)


class Bonus(Entry):
    """Something of the character's own that adds dice when it applies."""

    class Kind(models.TextChoices):
        CHARM = "Charm"
        SPELL = "Spell"
        BACKGROUND = "Background"

    character = models.ForeignKey(Exalt, models.CASCADE, related_name="bonuses")
    kind = Line(choices=Kind)
    text = Text()
    dice = Number(low=0, high=limits.DICE_ON_A_CHIP, default=1)
    abilities = models.JSONField(default=list, blank=True)
    """The Abilities that it serves. Empty means all of them."""

    class Meta(Entry.Meta):
        constraints = [
            models.CheckConstraint(
                condition=~Q(kind="Background") | Q(dice__range=(1, exalts.MAX_BACKGROUND)),
                name="background_has_one_or_two_dots",
            )
        ]

    @property
    def summary(self) -> str:
        return " ".join(
            filter(None, [signed(self.dice) if self.dice else "", ", ".join(self.abilities)])
        )


class Weapon(Entry):
    character = models.ForeignKey(Exalt, models.CASCADE, related_name="weapons")
    ability = Line(choices=options(exalts.ABILITIES), default="Melee")
    damage = Number(low=0, high=10, default=0)
    initiative = Number(low=-10, high=10, default=0)
    defence = Number(low=-10, high=10, default=0)
    in_hand = models.BooleanField(default=False)

    class Meta(Entry.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["character"], condition=Q(in_hand=True), name="one_weapon_in_hand"
            )
        ]

    @property
    def summary(self) -> str:
        numbers = {"damage": self.damage, "initiative": self.initiative, "defence": self.defence}
        stats = [f"{name} {signed(number)}" for name, number in numbers.items() if number]
        return ", ".join([self.ability, *stats, *(["in hand"] if self.in_hand else [])])


class Intimacy(Entry):
    character = models.ForeignKey(Exalt, models.CASCADE, related_name="intimacies")
    name = Line(max_length=limits.LINE_LENGTH)
