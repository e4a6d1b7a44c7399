"""The log: paging back, adding to it, and correcting it."""

from django import forms
from django.http import HttpResponse
from django.views.decorators.http import require_POST, require_safe

from sheets import limits
from sheets.access import Viewer
from sheets.actions import corrections, scenes, story, tracking
from sheets.models import Seat
from sheets.models.fields import LineInput, WholeNumber
from sheets.screens import log
from sheets.views.ids import IdsField
from sheets.views.middleware import Request, tap
from sheets.views.responses import no_content, one_panel, validated


class OlderForm(forms.Form):
    before = forms.IntegerField(min_value=1)


@require_safe
def older_entries(request: Request, seat: Seat) -> HttpResponse:
    before = validated(OlderForm(request.GET))["before"]
    return HttpResponse(log.page(seat.table, Viewer.at(seat), before))


class NoteForm(forms.Form):
    text = LineInput(max_length=limits.NOTE_LENGTH, error_messages={"required": "Write it first."})
    private = forms.BooleanField(required=False)


@require_POST
def note(request: Request, seat: Seat) -> HttpResponse:
    story.add_note(tap(request, seat), **validated(NoteForm(request.POST)))
    return no_content()


@require_POST
def note_audience(request: Request, seat: Seat) -> HttpResponse:
    event = story.keep_notes_private(tap(request, seat), bool(request.POST.get("private")))
    return one_panel(log.note_audience, event)


class SceneForm(forms.Form):
    title = LineInput(max_length=limits.NAME_LENGTH, required=False)


@require_POST
def end_scene(request: Request, seat: Seat) -> HttpResponse:
    scenes.end_scene(tap(request, seat), validated(SceneForm(request.POST))["title"])
    return no_content()


class AwardForm(forms.Form):
    points = WholeNumber(min_value=1, max_value=999)


@require_POST
def award(request: Request, seat: Seat) -> HttpResponse:
    tracking.award_experience(tap(request, seat), validated(AwardForm(request.POST))["points"])
    return no_content()


class UndoForm(forms.Form):
    also = IdsField()


@require_POST
def undo(request: Request, seat: Seat, number: int) -> HttpResponse:
    """Take an entry back, or first ask about the entries that would go with it."""
    try:
        corrections.undo(tap(request, seat), number, validated(UndoForm(request.POST))["also"])
    except corrections.TakesMore as more:
        question = log.confirmation(request.path, more.entries, (), "Take it back")
        return HttpResponse(question, status=409)
    return no_content()


@require_POST
def reveal(request: Request, seat: Seat, number: int) -> HttpResponse:
    story.reveal(tap(request, seat), number)
    return no_content()


@require_POST
def withdraw(request: Request, seat: Seat, number: int) -> HttpResponse:
    story.withdraw_note(tap(request, seat), number)
    return no_content()
