"""A table's settings. A player finds only their own seat here."""

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from sheets import access, limits
from sheets.actions import deletion, tables
from sheets.models import Seat
from sheets.models.fields import LineInput, one_line
from sheets.screens.invite import invite_link, screen_link
from sheets.views.middleware import Request, tap
from sheets.views.responses import changed_panels, error_text, following, inline_error


@require_safe
def settings(request: Request, seat: Seat) -> HttpResponse:
    if seat.table.is_solo:
        return redirect(seat.table)
    context = following(seat, "settings" if seat.is_gm else "seat")
    context["device"] = seat.devices.filter(browser=request.browser).first()
    if seat.is_gm:
        context["invite"] = invite_link(seat.table, request)
        context["screen"] = screen_link(seat.table, request)
    return render(request, "settings.html", context)


class NameForm(forms.Form):
    name = LineInput(max_length=limits.NAME_LENGTH)


@require_POST
def rename(request: Request, seat: Seat) -> HttpResponse:
    access.require_gm(seat)
    form = NameForm(request.POST)
    if not form.is_valid():
        return inline_error("rename-error", error_text(form))
    return changed_panels(
        tables.rename_table(tap(request, seat), form.cleaned_data["name"]), "settings"
    )


@require_POST
def real_dice(request: Request, seat: Seat) -> HttpResponse:
    return changed_panels(
        tables.allow_real_dice(tap(request, seat), "allowed" in request.POST), "settings"
    )


@require_POST
def amending(request: Request, seat: Seat) -> HttpResponse:
    return changed_panels(
        tables.allow_amending(tap(request, seat), "allowed" in request.POST), "settings"
    )


@require_POST
def reset_invite(request: Request, seat: Seat) -> HttpResponse:
    return changed_panels(tables.reset_invite(tap(request, seat)), "settings")


@require_POST
def delete(request: Request, seat: Seat) -> HttpResponse:
    try:
        deletion.delete_table(seat, one_line(request.POST.get("name", "")))
    except ValidationError as error:
        return inline_error("delete-error", " ".join(error.messages))
    return HttpResponseClientRedirect(reverse("home"))
