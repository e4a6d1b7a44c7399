"""The browsers that hold a seat."""

from collections.abc import Collection
from contextlib import suppress

from django.db import OperationalError
from django.utils import timezone

from sheets import access
from sheets.actions.context import ActionContext, action, writing
from sheets.actions.refusals import Refusal
from sheets.events.table import DeviceSignedOut
from sheets.models import Change, Device, Knock, Seat

SEATED = Change.SEATS | Change.KNOCKS
"""What `sit` changes."""


def sit(browser: str, seat: Seat, label: str = "") -> None:
    """Give a browser a seat, in place of any that it had or asked for at that table."""
    Device.objects.filter(browser=browser, table=seat.table_id).delete()
    Knock.objects.filter(browser=browser, table=seat.table_id).delete()
    now = timezone.now()
    seat.devices.create(browser=browser, table_id=seat.table_id, label=label, added=now, seen=now)


def name_device(browser: str, seat: Seat, label: str) -> None:
    """Label a device that has no label yet. If the database is busy, a later page does it."""
    unnamed = seat.devices.filter(browser=browser, label="")
    if unnamed.exists():
        with suppress(OperationalError), writing():
            unnamed.update(label=label)


def report_seen(pages: Collection[tuple[int, str]]) -> None:
    """Note that these browsers have a page open now, each in the seat with that id."""
    held = Device.objects.filter(seat__in={seat_id for seat_id, _ in pages})
    rows = held.values_list("pk", "seat_id", "browser")
    if seen := [pk for pk, seat_id, browser in rows if (seat_id, browser) in pages]:
        with writing():
            Device.objects.filter(pk__in=seen).update(seen=timezone.now())


@action
def sign_out(context: ActionContext, seat_id: int, device_id: int, browser: str) -> None:
    """Anyone can sign out their own seat's other devices, and a GM anyone's."""
    if seat_id != context.seat.pk:
        access.require_gm(context.seat)
    device = Device.objects.filter(table=context.table, seat=seat_id, pk=device_id).first()
    if device is None:
        raise Refusal("That device has already been signed out.")
    if device.browser == browser:
        raise Refusal("That is the device that you are using. Sign it out from another.")
    device.delete()
    context.record(DeviceSignedOut(device.seat.name), Change.SEATS)
