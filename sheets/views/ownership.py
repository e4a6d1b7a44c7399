"""Who plays a character: claiming, handing over, retiring."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from sheets.actions import characters
from sheets.models import Seat
from sheets.views.characters import swapped_out
from sheets.views.ids import IdField
from sheets.views.middleware import Request, tap
from sheets.views.responses import changed_panels, validated


@require_POST
def claim(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    characters.claim(tap(request, seat), character_id, swapped_out(request))
    return redirect("sheet", seat.table.key, character_id)


class HandOverForm(forms.Form):
    to = IdField(required=False)


@require_POST
def hand_over(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    if request.POST.get("to") == "npc":
        return changed_panels(characters.make_npc(tap(request, seat), character_id), "edit")
    to = validated(HandOverForm(request.POST))["to"]
    return changed_panels(characters.hand_over(tap(request, seat), character_id, to), "edit")


@require_POST
def retire(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    """Retire a character, or with `restore` bring them back."""
    restore = "restore" in request.POST
    event = characters.set_retired(tap(request, seat), character_id, not restore)
    if event.character and event.character.is_npc:
        return redirect(seat.table)
    if restore:
        return redirect("sheet", seat.table.key, character_id)
    return redirect("pick", seat.table.key)
