"""Bringing characters to the table."""

from itertools import count

from sheets import limits
from sheets.actions.move import Move, action
from sheets.games.documents import Draft
from sheets.models import Change, Character, Seat, Table


def place(table: Table, seat: Seat | None, draft: Draft) -> Character:
    draft.character.table, draft.character.seat = table, seat
    return draft.save()


def free_name(move: Move, name: str) -> str:
    """The name, numbered if the table already has a character called that."""
    present = move.table.characters.filter(retired=False)
    taken = {name.casefold() for name in present.values_list("name", flat=True)}
    numbered = (f"{name[: limits.NAME_LENGTH - 4]} {n}" if n > 1 else name for n in count(1))
    return next(option for option in numbered if option.casefold() not in taken)


@action
def add_character(move: Move, draft: Draft) -> None:
    """A player plays what they add. What the GM adds has no player yet."""
    draft.character.name = free_name(move, draft.character.name)
    character = place(move.table, None if move.seat.is_gm else move.seat, draft)
    deed = "added" if move.seat.is_gm else "plays"
    move.announce(deed, character.name, Change.PARTY, character)
