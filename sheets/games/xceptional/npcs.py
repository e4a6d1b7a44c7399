from typing import Any

from engine.xceptional.heroes import ABILITIES, COMBAT_RANKS
from engine.xceptional.ranks import MAX_RANK, MAX_SCORE
from sheets.games.inputs import Stat
from sheets.games.npcs import NpcForm, Settle
from sheets.games.parts import Document
from sheets.models import Hero, listed


class QuickHero(NpcForm[Hero]):
    score = Stat(2, 1, MAX_SCORE)
    rank = Stat(2, 0, int(MAX_RANK))

    full_sheet_hint = "A full sheet keeps the rank in combat, and is Unskilled until given skills."

    def document(self) -> Document:
        return {
            "name": self.cleaned_data["name"],
            "hero_class": "Brawler",
            "abilities": [{"name": name, "full": 1} for name in ABILITIES],
            "combat": [{"name": name, "ability": of} for name, of in COMBAT_RANKS.items()],
        }

    def apply(self, npc: Hero, settle: Settle) -> None:
        npc.flat_rating = self.cleaned_data["rank"]
        npc.save()
        npc.skills.update(rank=npc.flat_rating)
        for score in listed(npc.scores):
            before, score.full = score.full, self.cleaned_data["score"]
            settle(npc, score, "full", before)
            score.save()

    @classmethod
    def numbers_of(cls, npc: Hero) -> dict[str, Any]:
        return {"score": listed(npc.scores)[0].full, "rank": npc.flat_rating}
