"""Starting, stepping, revealing and removing a clock."""

from django import forms
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from sheets import access
from sheets.actions import clocks
from sheets.models import Clock, Seat
from sheets.models.clock import MAX_BOXES
from sheets.views.middleware import Request, tap
from sheets.views.responses import no_content, validated


class ClockForm(forms.ModelForm[Clock]):
    class Meta:
        model = Clock
        fields = ["name", "size", "secret"]
        error_messages = {
            "name": {"required": "Give the clock a name first."},
            "size": dict.fromkeys(
                ("required", "invalid", "min_value", "max_value"),
                f"A clock has 1 to {MAX_BOXES} boxes.",
            ),
        }


@require_POST
def start(request: Request, seat: Seat) -> HttpResponse:
    access.require_gm(seat)
    form = ClockForm(request.POST)
    validated(form)
    clocks.start_clock(tap(request, seat), form.instance)
    return no_content()


@require_POST
def step(request: Request, seat: Seat, clock_id: int) -> HttpResponse:
    """Fill a box, or with `back` empty one."""
    clocks.step_clock(tap(request, seat), clock_id, -1 if "back" in request.POST else 1)
    return no_content()


@require_POST
def reveal(request: Request, seat: Seat, clock_id: int) -> HttpResponse:
    clocks.reveal_clock(tap(request, seat), clock_id)
    return no_content()


@require_POST
def remove(request: Request, seat: Seat, clock_id: int) -> HttpResponse:
    clocks.remove_clock(tap(request, seat), clock_id)
    return no_content()
