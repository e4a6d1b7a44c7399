"""The GM's complications."""

from sheets import access, limits
from sheets.actions.context import ActionContext, action
from sheets.actions.refusals import Full, Refusal
from sheets.events.play import ComplicationAdded, ComplicationCleared
from sheets.models import Change, Complication, Effect, Event
from sheets.models.complication import in_play
from sheets.models.sql import insert

CHANGES = Change.COMPLICATIONS | Change.ODDS


def put_in_play(context: ActionContext, complication: Complication, origin: Event) -> None:
    others = in_play(context.table.pk)
    Full.check(len(others) + 1, limits.COMPLICATIONS, "complications at once")
    complication.table, complication.origin = context.table, origin
    complication.renews = all(other.identity != complication.identity for other in others)
    insert(complication)


@action
def add_complication(context: ActionContext, complication: Complication) -> None:
    access.require_gm(context.seat)
    added = ComplicationAdded(
        complication.name, complication.weight * Effect(complication.effect).sign
    )
    event = context.record(added, CHANGES, secret=_is_secret(context, complication))
    put_in_play(context, complication, event)


@action
def clear_complication(context: ActionContext, complication_id: int) -> None:
    access.require_gm(context.seat)
    active = Complication.objects.filter(table=context.table, cleared=False)
    complication = active.filter(pk=complication_id).first()
    if complication is None:
        raise Refusal("That complication is already gone.")
    complication.cleared = True
    complication.cleared_by = context.record(
        ComplicationCleared(complication.name), CHANGES, secret=_is_secret(context, complication)
    )
    complication.save(update_fields=["cleared", "cleared_by"])


def _is_secret(context: ActionContext, complication: Complication) -> bool:
    return not access.sees_complication(False, complication, context.table.characters.all())
