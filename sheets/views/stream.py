"""Authorising a stream. The gateway sends what follows, without a thread."""

from django import forms
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import StreamingHttpResponse
from django.views.decorators.http import require_safe

from sheets import limits
from sheets.access import Viewer
from sheets.actions.devices import name_device
from sheets.actions.presence import streams_elsewhere
from sheets.models import Seat, Table
from sheets.models.fields import options
from sheets.screens.screen import LAYOUTS, Screen
from sheets.screens.state import TableState, stamp_of
from sheets.views.devices import device_label
from sheets.views.ids import IdField
from sheets.views.middleware import Request
from sheets.views.responses import validated


class Subscription(StreamingHttpResponse):
    """Permission to follow one screen of a table, from the event after `after`."""

    def __init__(
        self, table_id: int, screen: Screen, after: int, credential: str, elsewhere: int
    ) -> None:
        # An encoding of its own keeps gzip off it, and the other header keeps nginx's buffer off.
        headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
        super().__init__((), content_type="text/event-stream; charset=utf-8", headers=headers)
        self.table_id, self.screen, self.after = table_id, screen, after
        self.credential = credential
        self.room: float = limits.STREAMS_PER_SEAT * settings.RATE_FACTOR - elsewhere
        """How many streams the seat may have in this process, given those it has in others."""


def resume_after(request: Request, table: Table) -> int:
    """The last event that a page has, or -1 if that is from a history which a restore replaced."""
    place = request.headers.get("Last-Event-ID") or request.GET.get("after", "")
    number, _, stamp = place.partition("-")
    after = int(IdField().clean(number))
    return -1 if stamp and stamp != stamp_of(table, after) else after


class StreamForm(forms.Form):
    screen = forms.ChoiceField(choices=options(LAYOUTS))
    character = IdField(required=False)


@require_safe
def stream(request: Request, seat: Seat) -> Subscription:
    asked = validated(StreamForm(request.GET))
    character_id = (asked["character"] or 0) if LAYOUTS[asked["screen"]].has_character else 0
    screen = Screen(asked["screen"], Viewer.at(seat), character_id, seat.table.is_solo)
    if not screen.is_open_to_viewer(TableState(seat.table)):
        raise PermissionDenied("That screen is not yours.")
    name_device(request.browser, seat, device_label(request))
    after, elsewhere = resume_after(request, seat.table), streams_elsewhere(seat)
    return Subscription(seat.table_id, screen, after, request.browser, elsewhere)
