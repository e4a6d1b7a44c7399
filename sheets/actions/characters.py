"""Bringing characters to the table."""

from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import chain, count

from engine.names import name_key
from sheets import access, limits
from sheets.actions import solo
from sheets.actions.adjustments import choose, show
from sheets.actions.context import ActionContext, action
from sheets.actions.refusals import Full, Refusal
from sheets.actions.settling import settle_prompts
from sheets.actions.stage import CAST_CHANGES
from sheets.actions.storage import check_pictures, check_sheets
from sheets.actions.turns import withdraw
from sheets.events.codec import of_kind
from sheets.events.table import (
    CharacterAdded,
    CharacterHanded,
    CharacterRetired,
    CharacterReturned,
    CharacterTaken,
)
from sheets.games.documents import NewCharacter
from sheets.games.sheet import flag
from sheets.models import Change, Character, Seat, Table
from sheets.models.character import played_by

HANDED = Change.PARTY | Change.SEATS


class Role(Enum):
    """What a new character is to be."""

    OWN = "own"
    """Played by whoever adds it."""
    ON_OFFER = "stock"
    NPC = "npc"


def make_room(table: Table, more: int = 1) -> None:
    present = table.characters.filter(retired=False).count()
    Full.check(present + more, limits.CHARACTERS, "characters. Retire some")


def place(table: Table, seat: Seat | None, *arriving: NewCharacter) -> list[Character]:
    make_room(table, len(arriving))
    for new in arriving:
        solo.check_vacancy(table, seat)
        solo.follow_name(table, new.character)
        new.character.table, new.character.seat = table, seat
        new.save()
    check_sheets(table)
    if any(new.portrait for new in arriving):
        check_pictures(table)
    return [new.character for new in arriving]


def place_npcs(table: Table, *arriving: NewCharacter) -> list[Character]:
    for new in arriving:
        new.character.is_npc = new.character.hidden = True
    return place(table, None, *arriving)


def free_names(context: ActionContext, name: str, first: int = 0) -> Iterator[str]:
    """The name, numbered if this seat can see a character called that, or from `first` on."""
    present = context.table.characters.filter(retired=False).only("name", "hidden", "table")
    return unused_names(
        name, (c.name for c in present if access.sees(context.seat.is_gm, c)), first
    )


def unused_names(name: str, names: Iterable[str], first: int = 0) -> Iterator[str]:
    taken = set(map(name_key, names))
    numbered = (f"{name[: limits.NAME_LENGTH - 4]} {n}" for n in count(first or 2))
    options = numbered if first else chain([name], numbered)
    return (option for option in options if name_key(option) not in taken)


@action
def add_character(
    context: ActionContext, new: NewCharacter, *, numbered: bool = False, role: Role = Role.OWN
) -> None:
    if role is not Role.OWN:
        access.require_gm(context.seat)
    if numbered:
        new.character.name = next(free_names(context, new.character.name))
    if role is Role.NPC:
        context.touch(Change.PARTY, *place_npcs(context.table, new))
    else:
        _add(context, new, on_offer=role is Role.ON_OFFER)


@action
def take_ready_made(context: ActionContext, new: NewCharacter, instead_of: int | None) -> None:
    """Play a ready-made character that was shown as free. Of two at once, the first gets it."""
    present = context.table.characters.filter(retired=False, is_npc=False)
    if rival := present.filter(name=new.character.name).first():
        _take(context, rival)
    else:
        _add(context, new, on_offer=False)
    _give_back(context, instead_of)


@action
def claim(context: ActionContext, character_id: int, instead_of: int | None = None) -> None:
    """Take a character that the GM has prepared. Of two who claim at once, the first gets it."""
    _take(context, context.in_sight(character_id))
    _give_back(context, instead_of)


def _add(context: ActionContext, new: NewCharacter, on_offer: bool) -> None:
    (character,) = place(context.table, None if on_offer else context.seat, new)
    if context.table.is_solo:
        context.touch(Change.PARTY, character)
    else:
        kind = CharacterAdded if on_offer else CharacterTaken
        context.record(kind(character.name), Change.PARTY, character)


def _take(context: ActionContext, character: Character) -> None:
    if character.is_npc:
        raise Refusal(f"{character} is the GM’s.")
    if character.seat == context.seat:
        context.touch(Change.NOTHING, character)
        return
    if character.seat is not None:
        raise Refusal(f"{character.seat} has just taken {character}. Choose someone else.")
    character.seat = context.seat
    character.save(update_fields=["seat"])
    context.record(CharacterTaken(character.name), HANDED, character)


def _give_back(context: ActionContext, character_id: int | None) -> None:
    """The other half of a swap. What the GM prepared is on offer again, and any other retires."""
    character = played_by(context.seat).filter(pk=character_id).first() if character_id else None
    if character is None:
        return
    if context.table.events.filter(of_kind(CharacterAdded), character=character).exists():
        character.seat = None
        character.save(update_fields=["seat"])
        context.record(CharacterHanded(character.name, ""), HANDED, character)
    else:
        _set_retired(context, character, True)


@action
def hand_over(context: ActionContext, character_id: int, seat_id: int | None) -> None:
    """Give a character to a seat, or with none put it on offer."""
    access.require_gm(context.seat)
    access.require_company(context.table)
    character = context.character(character_id)
    seat = context.table.seats.filter(pk=seat_id or 0, removed=False).first()
    if seat_id and seat is None:
        raise Refusal("That player has left the table.")
    if character.is_npc:
        show(context.touch(Change.NOTHING), character)
    character.seat, character.is_npc, character.flat_rating = seat, False, None
    character.save(update_fields=["seat", "is_npc", "flat_rating"])
    context.record(CharacterHanded(character.name, seat.name if seat else ""), HANDED, character)


@action
def make_npc(context: ActionContext, character_id: int) -> None:
    """Take a character from the party, as a hidden NPC."""
    access.require_gm(context.seat)
    access.require_company(context.table)
    character = context.character(character_id)
    if character.is_npc:
        raise Refusal(f"{character} is an NPC already.")
    withdraw(context, character)
    context.record(CharacterHanded(character.name, context.seat.name), HANDED, character)
    character.seat, character.is_npc, character.sitting_out = None, True, False
    character.save(update_fields=["seat", "is_npc", "sitting_out"])
    choose(context.touch(CAST_CHANGES), character, flag(character, "hidden"), True)
    settle_prompts(context)


@action
def set_retired(context: ActionContext, character_id: int, retired: bool) -> None:
    """A retired character leaves the party. Their rolls stay in the log, and they can return."""
    found = context.table.characters.filter(pk=character_id, retired=not retired).first()
    _set_retired(context, access.playable(context.seat, found), retired)


def _set_retired(context: ActionContext, character: Character, retired: bool) -> None:
    access.require_company(context.table)
    if not retired:
        make_room(context.table)
    withdraw(context, character)
    character.retired = retired
    character.save(update_fields=["retired"])
    kind = CharacterRetired if retired else CharacterReturned
    context.record(kind(character.name), HANDED | Change.PROMPTS, character)
    settle_prompts(context)
