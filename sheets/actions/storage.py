"""How much one table may store."""

from typing import Any

from django.db.models import Count, QuerySet, Sum, Value
from django.db.models.functions import Length

from sheets import limits
from sheets.actions.refusals import Full
from sheets.games.registry import game_of
from sheets.models import Table


def check_log(table: Table) -> None:
    if table.log_bytes > limits.LOG_BYTES:
        raise Full(
            f"This table’s log has reached {limits.LOG_BYTES // 10**6} MB. It can still be read. "
            "Export the characters to a new table to play on."
        )


def check_sheets(table: Table) -> None:
    game = game_of(table)
    kept, size = _measure(table.characters.all(), "notes")
    Full.check(kept, limits.CHARACTERS_KEPT, "characters, counting those who have retired")
    for model in {part.form._meta.model for part in game.parts}:
        entries = model._default_manager.filter(character__table=table)
        size += _measure(entries, "text" if hasattr(model, "text") else None)[1]
    if size > (most := limits.SHEET_BYTES):
        raise Full(
            f"A table holds at most {most // 10**6} MB of sheets, counting retired characters and "
            "removed entries. Shorten some texts."
        )


def check_pictures(table: Table) -> None:
    if _measure(table.pictures.all(), "content")[1] > (most := limits.TABLE_PICTURE_BYTES):
        raise Full(f"A table holds at most {most // 10**6} MB of pictures. Remove some.")


def _measure(rows: QuerySet[Any], long_field: str | None) -> tuple[int, int]:
    """How many rows there are, and their size."""
    length = Length(long_field) if long_field else Value(0)
    found = rows.aggregate(count=Count("*"), size=Sum(length, default=0))
    return found["count"], found["size"] + found["count"] * limits.ROW_BYTES
