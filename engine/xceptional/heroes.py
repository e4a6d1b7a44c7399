"""What every hero has: three abilities, a class and six combat ranks."""

from dataclasses import dataclass

from engine.xceptional.ranks import Rank

ABILITIES = ("Rage", "Precognition", "Grace")


@dataclass(frozen=True)
class FightingStyle:
    """An attack, the rank that answers it, and the class that excels at it."""

    hero_class: str
    ability: str
    attack: str
    answer: str
    reach: str


STYLES = (
    FightingStyle("Brawler", "Rage", "Strike", "Parry", "adjacent"),
    FightingStyle("Shooter", "Grace", "Aim", "Dodge", "at a distance"),
    FightingStyle("Mentalist", "Precognition", "Focus", "Resist", "anyone in sight"),
)
CLASSES = {style.hero_class: style for style in STYLES}
COMBAT_RANKS = {name: style.ability for style in STYLES for name in (style.attack, style.answer)}
"""Each combat rank, and the ability that it starts under."""

NEEDS_TRAINING = "Focus"
"""The one combat rank that cannot be used when the sheet has it Unskilled."""


def can_use(skill: str, rank: int) -> bool:
    """`rank` is the one on the sheet: a shift never forbids a roll."""
    return skill != NEEDS_TRAINING or rank != Rank.UNSKILLED
