"""The GM's complications."""

from sheets import access, limits
from sheets.actions.context import ActionContext, action
from sheets.actions.refusals import Full, Refusal
from sheets.games.situation import modifier_of
from sheets.models import Change, Complication
from sheets.models.complication import in_play
from sheets.models.sql import insert

CHANGES = Change.COMPLICATIONS | Change.ODDS


def lay(context: ActionContext, complication: Complication) -> None:
    Full.check(len(in_play(context.table.pk)) + 1, limits.COMPLICATIONS, "complications at once")
    complication.table = context.table
    insert(complication)


@action
def add_complication(context: ActionContext, complication: Complication) -> None:
    access.require_gm(context.seat)
    lay(context, complication)
    subject = f"{complication} {modifier_of(complication).signed_amount}"
    context.announce("added", subject, CHANGES, secret=_is_secret(context, complication))


@action
def clear_complication(context: ActionContext, complication_id: int) -> None:
    access.require_gm(context.seat)
    active = Complication.objects.filter(table=context.table, cleared=False)
    complication = active.filter(pk=complication_id).first()
    if complication is None:
        raise Refusal("That complication is already gone.")
    complication.cleared = True
    complication.save(update_fields=["cleared"])
    undo, secret = {"complications": [complication.pk]}, _is_secret(context, complication)
    context.announce("cleared", complication.name, CHANGES, secret=secret, undo=undo)


def _is_secret(context: ActionContext, complication: Complication) -> bool:
    return not access.sees_complication(False, complication, context.table.characters.all())
