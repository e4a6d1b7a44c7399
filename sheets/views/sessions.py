"""Naming, starting and merging sessions, and offering the last one's recap."""

from datetime import timedelta

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from sheets import access, limits
from sheets.actions import sessions
from sheets.events.sessions import PAUSE, sessions_of
from sheets.models import Seat
from sheets.models.fields import LineInput
from sheets.views.ids import IdField
from sheets.views.middleware import Request, tap
from sheets.views.responses import no_content, validated


class ChoiceForm(forms.Form):
    session = IdField(required=False)


class NumberForm(forms.Form):
    number = forms.IntegerField(min_value=1)


class NameForm(NumberForm):
    name = LineInput(max_length=limits.NAME_LENGTH, required=False)


def _done(words: str) -> HttpResponse:
    """Nothing on the GM's screen shows a session, so the answer says what happened."""
    return HttpResponse(status=204, headers={"X-Tell": words})


@require_safe
def controls(request: Request, seat: Seat) -> HttpResponse:
    access.require_gm(seat)
    number = validated(ChoiceForm(request.GET))["session"] or None
    session = sessions_of(seat.table)[:number][-1]
    context = {"table": seat.table, "session": session, "hours": PAUSE // timedelta(hours=1)}
    return render(request, "recap/session_controls.html", context)


@require_POST
def start(request: Request, seat: Seat) -> HttpResponse:
    sessions.start_session(tap(request, seat), **validated(NameForm(request.POST)))
    return _done("It has begun.")


@require_POST
def name(request: Request, seat: Seat) -> HttpResponse:
    sessions.name_session(tap(request, seat), **validated(NameForm(request.POST)))
    return _done("Saved.")


@require_POST
def merge(request: Request, seat: Seat) -> HttpResponse:
    sessions.merge_session(tap(request, seat), **validated(NumberForm(request.POST)))
    return _done("They are one session.")


@require_POST
def offered(request: Request, seat: Seat) -> HttpResponse:
    sessions.note_offer(seat)
    return no_content()
