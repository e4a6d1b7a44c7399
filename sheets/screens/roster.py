"""Everyone on stage, with their health. In a fight it is the turn order."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from sheets import access
from sheets.actions.party import can_help
from sheets.games.sheet import Attempt, Gauge
from sheets.models import Change, Character, Combatant
from sheets.screens.editor import saved_field
from sheets.screens.panels import Context, Panel, panel, route
from sheets.screens.roll_buttons import spoken
from sheets.screens.state import TableState


@dataclass(frozen=True)
class Member:
    character: Character
    place: Combatant | None
    gauges: tuple[Gauge, ...]
    is_fallen: bool

    @property
    def number(self) -> str:
        """What tells it from the rest of its band."""
        return self.character.name.removeprefix(self.character.band_name).strip()

    @property
    def has_turn(self) -> bool:
        return self.place is not None and self.place.has_turn


@dataclass(frozen=True)
class Row:
    """One character, or the NPCs of a band."""

    members: list[Member]

    @property
    def standing(self) -> list[Member]:
        return [member for member in self.members if not member.is_fallen]

    @property
    def character(self) -> Character:
        """The one who stands for the row."""
        return (self.standing or self.members)[0].character

    @property
    def ids(self) -> str:
        return " ".join(str(member.character.pk) for member in self.members)

    @property
    def is_band(self) -> bool:
        return len(self.members) > 1

    @property
    def name(self) -> str:
        return self.character.band_name if self.is_band else self.character.name

    @property
    def has_turn(self) -> bool:
        return any(member.has_turn for member in self.members)

    @property
    def marks(self) -> str:
        """Its state, as CSS classes."""
        states = {"now": self.has_turn, "down": not self.standing, "unshown": self.character.hidden}
        return " ".join(name for name, holds in states.items() if holds)

    @property
    def place(self) -> Combatant | None:
        return self.members[0].place


def band_of(character: Character) -> tuple[object, ...]:
    """Equal for NPCs that were made together, and are still called and treated alike."""
    if not (character.is_npc and character.band):
        return (character.pk,)
    return character.band, character.band_name, character.hidden, character.lurking


def rows(state: TableState, is_gm: bool) -> list[Row]:
    """Those who are fighting, in order, then the rest. A band stands where its fastest does."""
    places = {c.character_id: c for c in state.combatants} if state.table.in_combat else {}
    members = [
        Member(c, places.get(pk), state.game.gauges(c), state.game.combat.is_fallen(c))
        for pk, c in state.characters.items()
        if access.sees(is_gm, c)
    ]
    members.sort(key=lambda m: (not m.place, m.place.position if m.place else m.character.is_npc))
    bands: dict[object, list[Member]] = {}
    for member in members:
        bands.setdefault((band_of(member.character), not member.place), []).append(member)
    return [Row(sorted(band, key=lambda m: m.character.pk)) for band in bands.values()]


def _listing(state: TableState, is_gm: bool) -> Context:
    return {
        "rows": [
            {
                "row": row,
                "seat": state.seats.get(row.character.seat_id or 0),
                "description": is_gm and state.game.describe(row.character),
            }
            for row in rows(state, is_gm)
        ],
    }


def quick_roll(character: Character, state: TableState) -> Context | None:
    """A quick NPC's one button."""
    if character.flat_rating is None or state.game.combat.is_fallen(character):
        return None
    situation = state.situation_of(character)
    rollable = state.game.plain_roll(situation.rollables)
    odds = situation.odds(Attempt(rollable))
    return {"key": rollable.key, "odds": odds, "spoken": spoken(odds)}


@panel(Change.PARTY | Change.FIGHT)
def party(panel: Panel, state: TableState) -> Context:
    """The list as players have it."""
    return _listing(state, is_gm=False)


@panel(Change.PARTY | Change.PRESENCE)
def attendance(panel: Panel, state: TableState) -> Context:
    """Who is here. It is apart from the party, since every page that connects is sent it."""
    return {"seats": state.seats.values(), "present": state.present}


@panel(Change.PARTY | Change.FIGHT | Change.PRESENCE, per_seat=True)
def roster(panel: Panel, state: TableState) -> Context:
    """The list as the GM has it."""
    npcs = (character for character in state.characters.values() if character.is_npc)
    playing = {character.seat_id for character in state.characters.values()}
    return _listing(state, is_gm=True) | {
        "others": [seat for seat in state.seats.values() if seat.pk not in playing],
        "present": state.present_with(panel.seat_id),
        "has_fallen": any(map(state.game.combat.is_fallen, npcs)),
        "off_stage": state.table.characters.filter(off_stage=True, retired=False).count(),
    }


@panel(Change.PARTY | Change.FIGHT | Change.NPC_ODDS)
def quick_rolls(panel: Panel, state: TableState) -> Context | SafeString:
    """A roll for each quick NPC outside the fight. Apart from the list, since odds change more."""
    if not any(character.is_npc for character in state.characters.values()):
        return SafeString()
    idle = (row for row in rows(state, is_gm=True) if not row.place)
    return {"rolls": [(row, roll) for row in idle if (roll := quick_roll(row.character, state))]}


def member_card(character: Character, state: TableState) -> Context:
    trackers = state.game.trackers(character)
    mine = ((row, m) for row in rows(state, is_gm=True) for m in row.members)
    row, member = next(((row, m) for row, m in mine if m.character == character), (None, None))
    return {
        "table": state.table,
        "character": character,
        "row": row,
        "place": member and member.place,
        "condition": state.game.condition(character),
        "trackers": [t for t in trackers if character.flat_rating is None or t.healthy is not None],
        "roll": quick_roll(character, state),
        "notes": character.is_npc
        and notes_field(row.members[0].character if row else character, state),
    }


def notes_field(npc: Character, state: TableState) -> SafeString:
    """A band keeps its notes on its first member's sheet."""
    edit = route("edit", state.table.key, npc.pk)
    return saved_field(edit, state.game.basics, npc.pk, "notes").alone(npc.notes, state.table)


def bands(npcs: QuerySet[Character]) -> list[Row]:
    """NPCs away from the stage, newest first."""
    found: dict[object, list[Member]] = {}
    for npc in npcs.defer("notes").order_by("-pk"):
        found.setdefault(band_of(npc), []).append(Member(npc, None, (), False))
    return [Row(band[::-1]) for band in found.values()]


@panel(Change.PARTY | Change.FIGHT, per_character=True)
def company(panel: Panel, state: TableState) -> Context:
    """What one character can do with the others."""
    own, cast = panel.situation(state).character, state.characters.values()
    fighting = state.table.in_combat and any(c.character_id == own.pk for c in state.combatants)
    return {
        "also_played": [other for other in cast if own.shares_a_player_with(other)],
        "friends": [other for other in cast if can_help(state.game, own, other)],
        "is_fighting": fighting,
    }
