from typing import Any

from engine.qwixalted.creation import ratings_from_best
from engine.qwixalted.exalts import KINDS
from sheets.games.inputs import Choice, Stat
from sheets.games.npcs import NpcForm, Settle
from sheets.games.parts import Document
from sheets.models import Exalt, Trait, listed
from sheets.models.character import MAX_FLAT_RATING
from sheets.models.exalt import MAX_HEALTH


class QuickExalt(NpcForm[Exalt]):
    dice = Stat(4, 1, MAX_FLAT_RATING)
    damage = Stat(1, 0, 10)
    defence = Stat(2, 0, 20)
    soak = Stat(0, 0, 20)
    health = Stat(3, 1, MAX_HEALTH)
    kind = Choice(KINDS, initial="Heroic Mortal", required=False)

    full_sheet_hint = "A full sheet has the kind’s Traits. The one with Melee is the highest."

    def clean_kind(self) -> Any:
        return self.cleaned_data["kind"] or self["kind"].initial

    def document(self) -> Document:
        return {
            "name": self.cleaned_data["name"],
            "kind": self.cleaned_data["kind"],
            "traits": self._traits(),
            "weapons": [{"name": "Weapon", "in_hand": True}],
        }

    def _traits(self) -> list[Document]:
        kind = KINDS[self.cleaned_data["kind"]]
        ratings = ratings_from_best(kind, "Melee", self.cleaned_data["dice"])
        return [
            {"name": name, "rating": ratings[name], "abilities": list(abilities)}
            for name, abilities in kind.traits.items()
        ]

    def apply(self, npc: Exalt, settle: Settle) -> None:
        numbers = self.cleaned_data
        npc.flat_rating, npc.defence, npc.soak = (
            numbers["dice"],
            numbers["defence"],
            numbers["soak"],
        )
        npc.kind = numbers["kind"]
        before, npc.health = npc.health, numbers["health"]
        settle(npc, npc, "health", before)
        npc.save()
        npc.traits.all().delete()
        Trait.objects.bulk_create(Trait(character=npc, **trait) for trait in self._traits())
        npc.weapons.update(damage=numbers["damage"])

    @classmethod
    def numbers_of(cls, npc: Exalt) -> dict[str, Any]:
        return {
            "dice": npc.flat_rating,
            "damage": max((weapon.damage for weapon in listed(npc.weapons)), default=0),
            "defence": npc.defence,
            "soak": npc.soak,
            "health": npc.health,
            "kind": npc.kind,
        }
