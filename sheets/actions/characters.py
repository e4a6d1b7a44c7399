"""Bringing characters to the table."""

from itertools import count

from engine.names import name_key
from sheets import access, limits
from sheets.actions.adjustments import choose
from sheets.actions.context import ActionContext, action
from sheets.actions.fights import withdraw
from sheets.actions.refusals import Full, Refusal
from sheets.actions.settling import settle_prompts
from sheets.events.table import (
    CharacterAdded,
    CharacterHanded,
    CharacterRetired,
    CharacterReturned,
    CharacterTaken,
)
from sheets.games.documents import NewCharacter
from sheets.games.sheet import hiding
from sheets.models import Change, Character, Seat, Table

HANDED = Change.PARTY | Change.SEATS


def make_room(table: Table) -> None:
    present = table.characters.filter(retired=False).count()
    Full.check(present + 1, limits.CHARACTERS, "characters. Retire some")


def place(table: Table, seat: Seat | None, new: NewCharacter) -> Character:
    make_room(table)
    new.character.table, new.character.seat = table, seat
    return new.save()


def free_name(context: ActionContext, name: str, always_number: bool = False) -> str:
    """The name, numbered if this seat can see a character called that."""
    present = context.table.characters.filter(retired=False).only("name", "hidden", "table")
    taken = {name_key(c.name) for c in present if access.sees(context.seat.is_gm, c)}
    numbered = (
        f"{name[: limits.NAME_LENGTH - 4]} {n}" if n > 1 or always_number else name
        for n in count(1)
    )
    return next(option for option in numbered if name_key(option) not in taken)


@action
def add_character(context: ActionContext, new: NewCharacter, numbered: bool = False) -> None:
    """A player plays what they add. What the GM adds is on offer."""
    if numbered:
        new.character.name = free_name(context, new.character.name)
    character = place(context.table, None if context.seat.is_gm else context.seat, new)
    kind = CharacterAdded if context.seat.is_gm else CharacterTaken
    context.record(kind(character.name), Change.PARTY, character)


@action
def claim(context: ActionContext, character_id: int) -> None:
    """Take a character that the GM has prepared. Of two who claim at once, the first gets it."""
    character = context.in_sight(character_id)
    if character.is_npc:
        raise Refusal(f"{character} is the GM’s.")
    if character.seat is not None:
        raise Refusal(f"{character.seat} has just taken {character}. Choose someone else.")
    character.seat = context.seat
    character.save(update_fields=["seat"])
    context.record(CharacterTaken(character.name), HANDED, character)


@action
def hand_over(context: ActionContext, character_id: int, seat_id: int | None) -> None:
    """Give a character to a seat, or with none put it on offer."""
    access.require_gm(context.seat)
    character = context.character(character_id)
    seat = context.table.seats.filter(pk=seat_id or 0, removed=False).first()
    if seat_id and seat is None:
        raise Refusal("That player has left the table.")
    hidden = hiding(character)
    character.seat, character.is_npc, character.hidden = seat, False, False
    character.flat_rating = None
    character.save(update_fields=["seat", "is_npc", "hidden", "flat_rating"])
    handed = CharacterHanded(character.name, seat.name if seat else "")
    choose(context.record(handed, HANDED, character), character, hidden, False)


@action
def set_retired(context: ActionContext, character_id: int, retired: bool) -> None:
    """A retired character leaves the party. Their rolls stay in the log, and they can return."""
    found = context.table.characters.filter(pk=character_id, retired=not retired).first()
    character = access.playable(context.seat, found)
    if not retired:
        make_room(context.table)
    withdraw(context, character)
    character.retired = retired
    character.save(update_fields=["retired"])
    kind = CharacterRetired if retired else CharacterReturned
    context.record(kind(character.name), HANDED | Change.PROMPTS, character)
    settle_prompts(context)
