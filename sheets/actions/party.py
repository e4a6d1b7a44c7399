"""Whom "the party" means."""

from sheets.models import Table


def sitting_out(table: Table) -> set[int]:
    """The prepared characters that nobody has claimed. A GM with no players plays them all."""
    present = table.characters.filter(retired=False)
    if not present.filter(seat__is_gm=False).exists():
        return set()
    return set(present.filter(seat=None, is_npc=False).values_list("pk", flat=True))
