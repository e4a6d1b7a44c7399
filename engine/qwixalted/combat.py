"""Weapons, defence and damage."""

from dataclasses import dataclass
from math import ceil


@dataclass(frozen=True)
class WeaponStats:
    damage: int
    initiative: int
    defence: int


WEAPONS = {
    "Light": WeaponStats(damage=1, initiative=-1, defence=0),
    "Heavy": WeaponStats(damage=2, initiative=-1, defence=-1),
    "Unarmed": WeaponStats(damage=0, initiative=0, defence=0),
}
DEFENDS_WITH = "Dodge"
INITIATIVE_WITH = "Awareness"
UNARMED_WITH = "Martial Arts"


def physical_defence(dodge_trait: int, weapon_defence: int = 0) -> int:
    """Half of Dodge's Trait, rounded up. Complications and wounds do not touch it."""
    return max(0, ceil(dodge_trait / 2) + weapon_defence)


def damage(successes: int) -> int:
    """House rule: each success of an attack is one box."""
    return successes


def is_down(marked: int, boxes: int) -> bool:
    return marked >= boxes
