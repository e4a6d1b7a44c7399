"""Deleting a table or a sheet of one's own, and bringing it back."""

from django.core.exceptions import ValidationError
from django.http import Http404
from django.utils import timezone

from engine.names import isolated, same_name
from sheets import access
from sheets.actions.context import lock, server_action, still_seated, wake_on_commit, writing
from sheets.models import Change, Seat, Table
from sheets.models.table import restorable


def delete_table(seat: Seat, typed_name: str) -> None:
    """A demo goes at once. Anything else is kept until `sweep` finds that its time is up."""
    with writing():
        table = lock(seat.table_id)
        access.require_gm(still_seated(seat, table))
        if not (table.is_solo or same_name(typed_name, table.name)):
            raise ValidationError(f"Type “{isolated(table.name)}” to delete it.")
        if table.is_demo:
            wake_on_commit(table)
            table.delete()
            return
        table.deleted_at = timezone.now()
        table.save(update_fields=["deleted_at"])
        table.knocks.all().delete()
        with server_action(table, seat) as context:
            context.touch(Change.SEATS)


def undelete(table_id: int) -> None:
    restorable().filter(pk=table_id).update(deleted_at=None)


def bring_back(browser: str, key: str) -> Table:
    """Asked twice, it gives the table that is already back."""
    with writing():
        if deleted := access.seats_to_bring_back(browser).filter(table__key=key).first():
            undelete(deleted.table_id)
        seat = access.seat_of(browser, key)
        if seat is None:
            raise Http404
        access.require_gm(seat)
        return seat.table
