"""Turns the first release's event details, which held English, into typed payloads."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

Details = dict[str, Any]
Payload = tuple[str, Details]
"""A kind, and its fields."""

VERDICTS = {"Failure": "failure", "Success": "success", "Exceptional success": "exceptional"}
TRACKERS = {"damage": "Damage", "wounds": "Wounds", "limit": "Limit", "experience": "XP"}
BARE = {
    "joined the table": "joined",
    "sat down on another device": "seat_moved",
    "reset": "invite_reset",
    "sent Discord": "discord_tested",
    "started": "fight_started",
    "ended": "fight_ended",
    "rerolled": "initiative_rerolled",
}
NAMING = {
    "removed": ("seat_removed", "seat", ""),
    "renamed the table": ("table_renamed", "name", ""),
    "connected Discord to": ("discord_connected", "table", ""),
    "plays": ("character_taken", "character", ""),
    "retired": ("character_retired", "character", ""),
    "brought back": ("character_returned", "character", ""),
    "brought in": ("npc_shown", "character", ""),
    "hid": ("npc_hidden", "character", ""),
    "cleared": ("complication_cleared", "name", ""),
    "brought": ("fight_joined", "character", " into the fight"),
    "took": ("fight_left", "character", " out of the fight"),
}
"""For a deed whose subject is one name: the kind, the name's field, and the words after it."""


@dataclass
class Converter:
    """Converts one table's events, oldest first."""

    game: str
    seats: Collection[str]
    characters: dict[int, str]
    npcs: Collection[int]
    complications: Collection[str]
    """The names of all that counted as complications, as opposed to penalties."""
    corrected: dict[int, Payload] = field(default_factory=dict)
    """The payloads of the entries that a later one is about."""

    def convert(self, event: Any) -> Payload:
        payload = self.payload(event)
        if event.revealed or event.undone:
            self.corrected[event.number] = payload
        return payload

    def payload(self, event: Any) -> Payload:
        old = event.details
        match event.kind:
            case "roll":
                return "roll", self.roll(old) | {"is_foe": event.character_id in self.npcs}
            case "note":
                return "note", {"text": old["subject"]}
            case "scene":
                return "scene", {"title": old["subject"]}
            case "silent" if "removed" in old:
                return "entry_removed", {"name": old["removed"]}
            case "silent":
                return "silent", {}
        news = self.correction(event) if event.about else self.news(event)
        return news or ("verbatim", {"deed": old["deed"], "subject": old["subject"]})

    def roll(self, old: Details) -> Details:
        skill, target = old["skill"], ""
        if old.get("target"):
            target = self.characters.get(old["target"], "")
            if not skill.endswith(f" at {target}"):
                target = skill.partition(" at ")[2]
            skill = skill.removesuffix(f" at {target}")
        return {
            "character": old["character"],
            "skill": skill,
            "plan": self.plan(old),
            "faces": [int(face) for face in old["faces"]],
            "verdict": VERDICTS.get(old["verdict"]),
            "chance": old["chance"],
            "by_hand": old["by_hand"],
            "spent": old["spent"] or {"chips": {}, "complications": []},
            "target": target,
            "target_id": old.get("target"),
        }

    def plan(self, old: Details) -> Details:
        if not old["terms"]:
            return {"kind": "initiative_plan"}
        first, *rest = old["terms"]
        if self.game == "xceptional":
            rank, *shifts = rest
            return {
                "kind": "target_plan",
                "ability": first,
                "rank": rank["amount"],
                "shifts": shifts,
            }
        taken = [term | {"amount": -term["amount"]} for term in rest if term["amount"] < 0]
        count = self.count_complications(taken, old)
        return {
            "kind": "pool_plan",
            "trait": first,
            "bonuses": [term for term in rest if term["amount"] >= 0],
            "complications": taken[:count],
            "penalties": taken[count:],
            "in_combat": old["verdict"] == "Exceptional success" and not old["remark"],
        }

    def count_complications(self, taken: list[Details], old: Details) -> int:
        """The terms that took dice were stored as one list, with the complications first."""
        if "Difficulty capped at 5" in old["limits"]:
            named = [f"{term['name']} {term['amount']}" for term in taken]
            counts = range(len(taken), 0, -1)
            return next(n for n in counts if f"({', '.join(named[:n])})" in old["arithmetic"])
        for count, total in enumerate(accumulate(term["amount"] for term in taken)):
            name = taken[count]["name"]
            if total > 5 or not (name in self.complications or name.endswith("’s Difficulty")):
                return count
        return len(taken)

    def correction(self, event: Any) -> Payload | None:
        if event.about not in self.corrected:
            return None
        kind, entry = self.corrected[event.about]
        if event.details["deed"] == "revealed":
            voided = kind == "roll" and event.details["subject"].endswith(" (voided)")
            return "revealed", {"entry": entry | {"kind": kind}, "voided": voided}
        if kind == "roll":
            kind, entry = (
                "blind_roll",
                {key: entry[key] for key in ("character", "skill", "target")},
            )
        return "undone", {"entry": entry | {"kind": kind}}

    def news(self, event: Any) -> Payload | None:
        deed, subject = event.details["deed"], event.details["subject"]
        if deed in BARE:
            return BARE[deed], {}
        if deed in NAMING:
            kind, name, ending = NAMING[deed]
            return kind, {name: subject.removesuffix(ending)}
        if found := re.fullmatch(r"had (.*) lend a Help die to", deed):
            return "help_lent", {"helper": found[1], "friend": subject}
        if found := re.fullmatch(r"asked (.*) to roll", deed):
            names = [] if found[1] == "everyone" else found[1].split(", ")
            return "roll_requested", {"skill": subject, "characters": names}
        match deed:
            case "added" if event.character_id:
                return "character_added", {"character": subject}
            case "added":
                name, _, amount = subject.rpartition(" ")
                return "complication_added", {"name": name, "amount": int(amount.replace("−", "-"))}
            case "allowed" | "put away":
                return "real_dice_set", {"allowed": deed == "allowed"}
            case "made":
                seat, _, role = subject.rpartition(" a ")
                return "role_changed", {"seat": seat, "is_gm": role == "co-GM"}
            case "awarded the party":
                return "experience_awarded", {"points": int(subject.split()[0])}
            case "changed":
                return "tracker_changed", tracker_change(event.details)
            case "handed":
                return self.handed(subject)
        return None

    def handed(self, subject: str) -> Payload | None:
        for to in ("", *self.seats):
            if subject.endswith(ending := f" to {to or 'whoever claims them'}"):
                return "character_handed", {"character": subject.removesuffix(ending), "to": to}
        return None


def tracker_change(old: Details) -> Details:
    ((_, key, _),) = old["undo"]["trackers"]
    tracker = TRACKERS.get(key, key)
    character, _, change = old["subject"].rpartition(f"’s {tracker} from ")
    numbers, _, fell = change.partition(": ")
    before, after = map(int, numbers.split(" to "))
    return {
        "character": character,
        "tracker": tracker,
        "before": before,
        "after": after,
        "fell": fell or None,
    }
