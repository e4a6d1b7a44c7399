"""What people do about sessions by hand. Play begins them by itself: see `events/sessions.py`."""

from sheets import access
from sheets.actions.context import ActionContext, action, writing
from sheets.actions.refusals import Refusal
from sheets.events.sessions import IS_OPEN_PLAY, last_finished
from sheets.models import Change, Seat


@action
def start_session(context: ActionContext, number: int, name: str) -> None:
    """If play or another GM has just begun that session, this only names it."""
    access.require_gm(context.seat)
    table, event = context.table, context.touch(Change.TABLE)
    if number != table.session:
        if number != table.session + 1:
            raise Refusal(f"The next session is number {table.session + 1}.")
        if table.session and not table.played_at:
            raise Refusal(f"Nothing has been played in session {table.session} yet.")
        table.session = event.opens_session = number
        table.played_at = None
        event.save(update_fields=["opens_session"])
    if name:
        table.session_names.update_or_create(number=number, defaults={"name": name})


@action
def name_session(context: ActionContext, number: int, name: str) -> None:
    access.require_gm(context.seat)
    if number > max(context.table.session, 1):
        raise Refusal(f"There is no session {number}.")
    context.table.session_names.update_or_create(number=number, defaults={"name": name})
    context.touch(Change.TABLE)


@action
def merge_session(context: ActionContext, number: int) -> None:
    """Make the latest session part of the one before, after a mis-tap or a stray roll."""
    access.require_gm(context.seat)
    table = context.table
    if number != table.session or number == 1:
        raise Refusal("Only the latest session can be merged into the one before it.")
    table.events.filter(opens_session=number).update(opens_session=None)
    table.session_names.filter(number=number).delete()
    table.seats.filter(offered_session__gte=number - 1).update(offered_session=number - 2)
    table.session -= 1
    table.played_at = table.events.filter(IS_OPEN_PLAY).latest("number").created
    context.touch(Change.TABLE)


def note_offer(seat: Seat) -> None:
    """Remember that a seat has been offered the last session's recap. Nobody else need hear."""
    with writing():
        Seat.objects.filter(pk=seat.pk).update(offered_session=last_finished(seat.table))
