"""The kinds of character, and the Trait that each of them puts an Ability under."""

from collections.abc import Mapping
from dataclasses import dataclass

MAX_TRAIT = 6

Grouping = Mapping[str, tuple[str, ...]]

SOLAR: Grouping = {
    "Dawn": ("Archery", "Martial Arts", "Melee", "Thrown", "War"),
    "Zenith": ("Integrity", "Performance", "Presence", "Resistance", "Survival"),
    "Twilight": ("Craft", "Investigation", "Lore", "Medicine", "Occult"),
    "Night": ("Athletics", "Awareness", "Dodge", "Larceny", "Stealth"),
    "Eclipse": ("Bureaucracy", "Linguistics", "Ride", "Sail", "Socialize"),
}
ABYSSAL: Grouping = dict(
    zip(("Dusk", "Midnight", "Daybreak", "Day", "Moonshadow"), SOLAR.values(), strict=True)
)
DRAGON_BLOODED: Grouping = {
    "Air": ("Linguistics", "Lore", "Occult", "Stealth", "Thrown"),
    "Earth": ("Awareness", "Craft", "Integrity", "Resistance", "War"),
    "Fire": ("Athletics", "Dodge", "Melee", "Presence", "Socialize"),
    "Water": ("Bureaucracy", "Investigation", "Larceny", "Martial Arts", "Sail"),
    "Wood": ("Archery", "Medicine", "Performance", "Ride", "Survival"),
}
SIDEREAL: Grouping = {
    "Journeys": ("Resistance", "Ride", "Sail", "Survival", "Thrown"),
    "Serenity": ("Craft", "Dodge", "Linguistics", "Performance", "Socialize"),
    "Battles": ("Archery", "Athletics", "Melee", "Presence", "War"),
    "Secrets": ("Investigation", "Larceny", "Lore", "Occult", "Stealth"),
    "Endings": ("Awareness", "Bureaucracy", "Integrity", "Martial Arts", "Medicine"),
}
LUNAR: Grouping = {
    "Full Moon": (
        "Archery", "Athletics", "Dodge", "Martial Arts", "Melee", "Resistance", "Thrown", "War",
    ),
    "Changing Moon": (
        "Larceny", "Linguistics", "Performance", "Presence", "Ride", "Sail", "Socialize", "Stealth",
    ),
    "No Moon": (
        "Awareness", "Bureaucracy", "Craft", "Integrity", "Investigation", "Lore", "Medicine",
        "Occult", "Survival",
    ),
}  # fmt: skip

ABILITIES = tuple(sorted(ability for group in SOLAR.values() for ability in group))


@dataclass(frozen=True)
class Kind:
    name: str
    traits: Grouping
    favoured: int = 2
    """How many Traits start 1 higher. The caste's is the first of them."""
    spread: tuple[int, ...] = (5, 4, 3, 2, 1)
    highest: int = MAX_TRAIT

    @property
    def castes(self) -> tuple[str, ...]:
        return tuple(self.traits) if self.favoured else ()


KINDS = {
    kind.name: kind
    for kind in (
        Kind("Solar", SOLAR),
        Kind("Lunar", LUNAR, favoured=1, spread=(5, 3, 1)),
        Kind("Dragon-Blooded", DRAGON_BLOODED),
        Kind("Sidereal", SIDEREAL),
        Kind("Abyssal", ABYSSAL),
        Kind("God-Blooded", SOLAR, favoured=1),
        Kind("Heroic Mortal", SOLAR, favoured=0, highest=5),
    )
}

BONUS_KINDS = ("Stunt", "Charm", "Spell", "Background", "Artifact", "Virtue", "Help")
BACKGROUNDS = (
    "Allies", "Artifact", "Backing", "Contacts", "Familiar", "Influence", "Manse", "Resources",
)  # fmt: skip
MAX_BACKGROUND = 2
VIRTUES = ("Compassion", "Conviction", "Temperance", "Valor")
LIMIT_BOXES = 5
HEALTH_BOXES = 7
