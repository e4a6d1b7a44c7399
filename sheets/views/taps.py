"""The outbox's endpoint: several taps in one request, each handed in turn to its own view."""

import copy
from typing import Any, NamedTuple, cast

from django import forms
from django.http import HttpResponse, JsonResponse, QueryDict
from django.urls import Resolver404, resolve
from django.views.decorators.http import require_POST

from sheets import access, limits
from sheets.models import Seat
from sheets.views.errors import explain
from sheets.views.middleware import TAP_KEY, Request
from sheets.views.responses import no_content, validated

TRY_AGAIN = (429, 503)
"""The answers after which a tap may yet succeed. No later tap is tried, so none overtakes it."""

REFUSED = (403, 404, 409, 422)
RECENT_EVENTS = 500


class Sent(NamedTuple):
    key: str
    url: str
    body: str


class TapsForm(forms.Form):
    taps = forms.JSONField()

    def clean_taps(self) -> list[Sent]:
        try:
            listed = self.cleaned_data["taps"][: limits.TAPS_AT_ONCE]
            return [Sent(*(tap[name].encode().decode() for name in Sent._fields)) for tap in listed]
        except (TypeError, KeyError, AttributeError, UnicodeError):
            raise forms.ValidationError("Each tap needs a key, a url and a body.") from None


@require_POST
def taps(request: Request, seat: Seat) -> JsonResponse:
    """Answers with a list that has one item for each tap that was tried."""
    answers: list[dict[str, Any]] = []
    for tap in validated(TapsForm(request.POST))["taps"]:
        # An earlier tap may have changed the seat or its table.
        current = access.seat_of(request.browser, seat.table.key) if answers else seat
        response = _respond(request, current, tap)
        if current and response.status_code in REFUSED and _had_acted(current, tap):
            response = no_content()
        answers.append(_summary(response))
        if answers[-1]["again"]:
            break
    return JsonResponse(answers, safe=False, json_dumps_params={"ensure_ascii": False})


def _respond(outer: Request, seat: Seat | None, tap: Sent) -> HttpResponse:
    request = copy.copy(outer)
    request.path = request.path_info = tap.url
    try:
        posted = QueryDict(tap.body, mutable=True)
        posted["tap"] = tap.key
        request.POST = cast(Any, posted)
        match = resolve(tap.url)
        if seat is None or match.kwargs.get("seat") != seat.table.key or match.func is taps:
            raise Resolver404
        response: HttpResponse = match.func(request, **match.kwargs | {"seat": seat})
    except Exception as error:
        return explain(request, error)
    return response


def _had_acted(seat: Seat, tap: Sent) -> bool:
    """A view checks its form before its key, so it can refuse the repeat of a tap that acted."""
    if not TAP_KEY.fullmatch(tap.key):
        return False
    newest = seat.table.last_event
    recent = seat.table.events.filter(number__range=(newest - RECENT_EVENTS, newest))
    return recent.filter(seat=seat, tap__endswith=f"/{tap.key}").exists()


def _summary(response: HttpResponse) -> dict[str, Any]:
    is_plain = response["Content-Type"].startswith("text/plain")
    return {
        "status": response.status_code,
        "text" if is_plain else "html": response.text,
        "again": response.status_code in TRY_AGAIN,
        "goes": response.get("HX-Redirect") or response.get("Location"),
        "tells": response.get("X-Tell"),
    }
