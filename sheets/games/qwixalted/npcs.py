from typing import Any

from engine.qwixalted.exalts import MAX_TRAIT, SOLAR
from sheets.games.inputs import Stat
from sheets.games.npcs import NpcForm, Settle
from sheets.games.parts import Document
from sheets.models import Exalt, listed
from sheets.models.character import MAX_FLAT_RATING
from sheets.models.exalt import MAX_HEALTH


class QuickExalt(NpcForm[Exalt]):
    dice = Stat(4, 1, MAX_FLAT_RATING)
    damage = Stat(1, 0, 10)
    defence = Stat(2, 0, 20)
    soak = Stat(0, 0, 20)
    health = Stat(3, 1, MAX_HEALTH)

    full_sheet_hint = f"A full sheet has Traits of at most {MAX_TRAIT} in place of the dice."

    def document(self) -> Document:
        return {
            "name": self.cleaned_data["name"],
            "kind": "Heroic Mortal",
            "traits": [{"name": t, "rating": 1, "abilities": list(a)} for t, a in SOLAR.items()],
            "weapons": [{"name": "Weapon", "in_hand": True}],
        }

    def apply(self, npc: Exalt, settle: Settle) -> None:
        numbers = self.cleaned_data
        npc.flat_rating, npc.defence, npc.soak = (
            numbers["dice"],
            numbers["defence"],
            numbers["soak"],
        )
        before, npc.health = npc.health, numbers["health"]
        settle(npc, npc, "health", before)
        npc.save()
        npc.traits.update(rating=min(numbers["dice"], MAX_TRAIT))
        npc.weapons.update(damage=numbers["damage"])

    @classmethod
    def numbers_of(cls, npc: Exalt) -> dict[str, Any]:
        return {
            "dice": npc.flat_rating,
            "damage": max((weapon.damage for weapon in listed(npc.weapons)), default=0),
            "defence": npc.defence,
            "soak": npc.soak,
            "health": npc.health,
        }
