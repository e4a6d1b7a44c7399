"""The GM's complications."""

from sheets import access, limits
from sheets.actions.context import ActionContext, action
from sheets.actions.refusals import Full, Refusal
from sheets.events.play import ComplicationAdded, ComplicationCleared
from sheets.models import Change, Character, Complication, Effect, Event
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
def add_complication(
    context: ActionContext, complication: Complication, rounds: int | None
) -> None:
    access.require_gm(context.seat)
    complication.last_for(rounds, context.table)
    announce(context, complication)


def announce(
    context: ActionContext, complication: Complication, cause: Event | None = None
) -> None:
    """Log a complication, and put it in play."""
    listed = _listed(context, complication)
    secret = not access.sees_complication(False, complication, listed)
    added = ComplicationAdded(
        complication.name,
        complication.weight * Effect(complication.effect).sign,
        complication.everyone,
        tuple(character.name for character in listed if access.sees(secret, character)),
    )
    put_in_play(context, complication, context.record(added, CHANGES, secret=secret, cause=cause))


@action
def clear_complication(context: ActionContext, complication_id: int) -> None:
    access.require_gm(context.seat)
    active = Complication.objects.filter(table=context.table, cleared=False)
    complication = active.filter(pk=complication_id).first()
    if complication is None:
        raise Refusal("That complication is already gone.")
    complication.cleared = True
    secret = not access.sees_complication(False, complication, _listed(context, complication))
    cleared = ComplicationCleared(complication.name)
    complication.cleared_by = context.record(cleared, CHANGES, secret=secret)
    complication.save(update_fields=["cleared", "cleared_by"])


def _listed(context: ActionContext, complication: Complication) -> list[Character]:
    ids = complication.characters
    return list(context.table.characters.filter(pk__in=ids).order_by("pk")) if ids else []
