"""What a sheet of one's own keeps true: it has one character, and that character's name."""

from sheets import access
from sheets.actions.refusals import Refusal
from sheets.models import Character, Seat, Table


def check_vacancy(table: Table, seat: Seat | None) -> None:
    """`seat` is to play a new character. Without one it would be an NPC, or on offer."""
    if seat is None:
        access.require_company(table)
    if table.is_solo and (owner := table.characters.first()):
        raise Refusal(f"This sheet is {owner}’s already. Make another from the home page.")


def follow_name(table: Table, character: Character) -> None:
    if table.is_solo and table.name != character.name:
        table.name = character.name
        table.save(update_fields=["name"])
