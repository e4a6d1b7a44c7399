"""Stored things, one file per noun."""

from sheets.models.character import Character, Entry, kept
from sheets.models.complication import Complication, Effect
from sheets.models.event import Change, Event, Visibility
from sheets.models.exalt import Bonus, Exalt, Intimacy, Trait, Weapon
from sheets.models.hero import AbilityScore, Hero, Skill, Xception
from sheets.models.seat import Device, Presence, Seat
from sheets.models.table import Table

__all__ = [
    "AbilityScore",
    "Bonus",
    "Change",
    "Character",
    "Complication",
    "Device",
    "Effect",
    "Entry",
    "Event",
    "Exalt",
    "Hero",
    "Intimacy",
    "Presence",
    "Seat",
    "Skill",
    "Table",
    "Trait",
    "Visibility",
    "Weapon",
    "Xception",
    "kept",
]
