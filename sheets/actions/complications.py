"""The GM's complications."""

from sheets import access, limits
from sheets.actions.move import Move, action
from sheets.actions.refusals import Full, Refusal
from sheets.games.situation import modifier_of
from sheets.models import Change, Complication
from sheets.models.complication import in_play
from sheets.models.prepared import insert

CHANGES = Change.COMPLICATIONS | Change.ODDS


def lay(move: Move, complication: Complication) -> None:
    Full.check(len(in_play(move.table.pk)) + 1, limits.COMPLICATIONS, "complications at once")
    complication.table = move.table
    insert(complication)


@action
def add_complication(move: Move, complication: Complication) -> None:
    access.require_gm(move.seat)
    lay(move, complication)
    subject = f"{complication} {modifier_of(complication).signed_amount}"
    move.announce("added", subject, CHANGES, secret=_is_secret(move, complication))


@action
def clear_complication(move: Move, complication_id: int) -> None:
    access.require_gm(move.seat)
    active = Complication.objects.filter(table=move.table, cleared=False)
    complication = active.filter(pk=complication_id).first()
    if complication is None:
        raise Refusal("That complication is already gone.")
    complication.cleared = True
    complication.save(update_fields=["cleared"])
    undo, secret = {"complications": [complication.pk]}, _is_secret(move, complication)
    move.announce("cleared", complication.name, CHANGES, secret=secret, undo=undo)


def _is_secret(move: Move, complication: Complication) -> bool:
    return not access.sees_complication(False, complication, move.table.characters.all())
