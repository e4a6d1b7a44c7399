"""Writing, showing and reading handouts, and the party's own notes."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from sheets import access, pictures
from sheets.actions import handouts
from sheets.models import PartyNotes, Seat
from sheets.screens.handouts import pages, party_notes_field
from sheets.screens.scenes import handout_field
from sheets.views.fields import save_field
from sheets.views.ids import IdField
from sheets.views.middleware import Request, is_htmx, tap
from sheets.views.pictures import uploaded
from sheets.views.responses import following, no_content, validated
from sheets.views.scenes import TitleForm


class NewHandoutForm(TitleForm):
    scene = IdField(required=False)


@require_POST
def add(request: Request, seat: Seat) -> HttpResponse:
    access.require_gm(seat)
    answers = validated(NewHandoutForm(request.POST))
    handouts.add_handout(tap(request, seat), answers["scene"], answers["title"])
    return no_content()


@require_safe
def read(request: Request, seat: Seat, handout_id: int) -> HttpResponse:
    """For a dialog, or as a page. One that is gone reads the same as one that is not shown yet."""
    found = seat.table.handouts.filter(pk=handout_id)
    readable = pages(seat.table, (h for h in found if access.sees_handout(seat.is_gm, h)))
    context = {"page": next(iter(readable), None), "address": request.path}
    if is_htmx(request):
        return render(request, "handouts/opened.html", context)
    return render(request, "handout.html", following(seat, "notes") | context)


@require_POST
def write(request: Request, seat: Seat, handout_id: int, field: str) -> HttpResponse:
    access.require_gm(seat)
    act = partial(handouts.write_handout, tap(request, seat), handout_id, field)
    row = seat.table.handouts.filter(pk=handout_id)
    return save_field(request, handout_field(seat.table, handout_id, field), act, row)


@require_POST
def picture(request: Request, seat: Seat, handout_id: int) -> HttpResponse:
    """Receive a picture, or with `remove` drop it."""
    access.require_gm(seat)
    content = None if "remove" in request.POST else uploaded(request, "picture", pictures.HANDOUT)
    handouts.set_picture(tap(request, seat), handout_id, content)
    return no_content()


@require_POST
def show(request: Request, seat: Seat, handout_id: int) -> HttpResponse:
    handouts.show_handout(tap(request, seat), handout_id)
    return no_content()


@require_POST
def put_away(request: Request, seat: Seat, handout_id: int) -> HttpResponse:
    handouts.put_handout_away(tap(request, seat), handout_id)
    return no_content()


@require_POST
def delete(request: Request, seat: Seat, handout_id: int) -> HttpResponse:
    handouts.delete_handout(tap(request, seat), handout_id)
    return no_content()


@require_safe
def notes(request: Request, seat: Seat) -> HttpResponse:
    return render(request, "notes.html", following(seat, "notes"))


@require_POST
def write_notes(request: Request, seat: Seat) -> HttpResponse:
    act = partial(handouts.write_party_notes, tap(request, seat))
    row = PartyNotes.objects.filter(table=seat.table)
    return save_field(request, party_notes_field(seat.table), act, row)
