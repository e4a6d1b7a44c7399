"""Stored things, one file per noun."""

from sheets.models.adjustment import Adjustment
from sheets.models.allowance import Allowance
from sheets.models.character import Character, Entry, kept, listed
from sheets.models.clock import Clock
from sheets.models.combatant import Combatant
from sheets.models.complication import Complication, Effect
from sheets.models.event import Change, Event
from sheets.models.exalt import Bonus, Exalt, Intimacy, Trait, Weapon
from sheets.models.handout import Handout, PartyNotes
from sheets.models.hero import AbilityScore, Hero, Skill, Xception
from sheets.models.knock import Knock
from sheets.models.link_alias import LinkAlias
from sheets.models.picture import Picture
from sheets.models.prompt import Prompt
from sheets.models.scene import PreparedClock, PreparedComplication, PreparedScene
from sheets.models.seat import Device, Presence, Seat, SeatLink
from sheets.models.session_name import SessionName
from sheets.models.table import Table
from sheets.models.version import Version
from sheets.models.visibility import Visibility
from sheets.models.webhook import Webhook

__all__ = [
    "AbilityScore",
    "Adjustment",
    "Allowance",
    "Bonus",
    "Change",
    "Character",
    "Clock",
    "Combatant",
    "Complication",
    "Device",
    "Effect",
    "Entry",
    "Event",
    "Exalt",
    "Handout",
    "Hero",
    "Intimacy",
    "Knock",
    "LinkAlias",
    "PartyNotes",
    "Picture",
    "PreparedClock",
    "PreparedComplication",
    "PreparedScene",
    "Presence",
    "Prompt",
    "Seat",
    "SeatLink",
    "SessionName",
    "Skill",
    "Table",
    "Trait",
    "Version",
    "Visibility",
    "Weapon",
    "Webhook",
    "Xception",
    "kept",
    "listed",
]
