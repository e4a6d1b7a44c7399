"""The GM's complications."""

from sheets import access, limits
from sheets.actions.context import ActionContext, action
from sheets.actions.refusals import Full, Refusal
from sheets.events.play import ComplicationAdded, ComplicationCleared
from sheets.models import Change, Character, Complication, Effect, Event, batch
from sheets.models.complication import in_play

CHANGES = Change.COMPLICATIONS | Change.ODDS


def put_in_play(context: ActionContext, *new: Complication) -> None:
    """Each already has its `origin`."""
    others = in_play(context.table.pk)
    Full.check(len(others) + len(new), limits.COMPLICATIONS, "complications at once")
    identities = {other.identity for other in others}
    for complication in new:
        complication.table = context.table
        complication.renews = complication.identity not in identities
        identities.add(complication.identity)
        context.table.add_to_log(complication.characters, complication.skills, complication.ratings)
        batch.add(complication)


@action
def add_complication(
    context: ActionContext, complication: Complication, rounds: int | None
) -> None:
    access.require_gm(context.seat)
    complication.last_for(rounds, context.table)
    complication.origin = _log(context, complication)
    put_in_play(context, complication)


@batch.batched()
def announce(context: ActionContext, *complications: Complication, cause: Event) -> None:
    """Log the complications that an entry brings, and put them in play."""
    for complication in complications:
        complication.origin = _log(context, complication, cause)
    put_in_play(context, *complications)


def _log(context: ActionContext, complication: Complication, cause: Event | None = None) -> Event:
    listed = _listed(context, complication)
    secret = not access.sees_complication(False, complication, listed)
    added = ComplicationAdded(
        complication.name,
        complication.weight * Effect(complication.effect).sign,
        complication.everyone,
        tuple(character.name for character in listed if access.sees(secret, character)),
    )
    return context.record(added, CHANGES, secret=secret, cause=cause)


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
