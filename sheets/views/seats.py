"""Seats: the links that move or recover one, and the GM's say over the others."""

import re
from urllib.parse import unquote

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from engine.names import name_key
from sheets import access, tokens
from sheets.actions import devices, knocks, seats
from sheets.games.registry import game_of
from sheets.models import Seat
from sheets.screens.invite import SharedLink
from sheets.views.errors import lost
from sheets.views.middleware import Request, tap
from sheets.views.responses import changed_panels

PASTED_SEAT = re.compile(r"(?:^|/seat/)([0-9a-f]{32})")
PASTED_INVITE = re.compile(r"/join/([0-9a-f]{12})/([0-9a-f]{24})")


@require_POST
def move_link(request: Request, seat: Seat, seat_id: int) -> HttpResponse:
    tapped = tap(request, seat)
    token = tokens.seat_token("move", seat, tapped.key)
    seats.issue_move_link(tapped, seat_id, token)
    return _show_link(request, "seats/move_link.html", token, seat_id)


@require_POST
def recovery_link(request: Request, seat: Seat) -> HttpResponse:
    tapped = tap(request, seat)
    token = tokens.seat_token("recovery", seat, tapped.key)
    try:
        seats.issue_recovery_link(tapped, token, "replace" in request.POST)
    except seats.HasRecoveryLink:
        return render(request, "seats/replace_recovery.html", {"table": seat.table})
    return _show_link(request, "seats/recovery_link.html", token, seat.pk)


def _show_link(request: Request, template: str, token: str, seat_id: int) -> HttpResponse:
    link = SharedLink.to(reverse("take-seat", args=[token]), request)
    minutes = seats.MOVE_LINK_LIFE.seconds // 60
    return render(request, template, {"link": link, "seat_id": seat_id, "minutes": minutes})


@require_http_methods(["GET", "HEAD", "POST"])
def take_seat(request: Request, token: str) -> HttpResponse:
    """Opening the link changes nothing, so a chat app's preview cannot use it up."""
    try:
        link = seats.link_for(request.browser, token)
    except Http404:
        message = "This link has been used, replaced or has expired. Ask for a new one."
        return lost(request, 404, message)
    if request.method == "POST":
        return redirect(seats.take_seat(request.browser, token).table)
    table = link.seat.table
    held = access.seat_of(request.browser, table.key)
    if seats.has_served(link, held, token):
        return redirect(table)
    context = {"link": link, "held": held, "table": table, "game": game_of(table)}
    return render(request, "seats/take.html", context)


@csrf_exempt  # It changes nothing, and the error pages that hold its form have no token.
@require_http_methods(["GET", "HEAD", "POST"])
def paste_link(request: Request) -> HttpResponse:
    """Follow a link that was made at another address. That address is never contacted."""
    pasted = name_key(unquote(request.POST.get("link", "")))
    if found := PASTED_SEAT.search(pasted):
        return redirect("take-seat", found[1])
    if found := PASTED_INVITE.search(pasted):
        return redirect("join", *found.groups())
    if request.method != "POST":
        return redirect("home")
    return lost(
        request,
        422,
        "That is not a whole recovery link. One has /seat/ and then 32 letters and digits.",
    )


@require_POST
def promote(request: Request, seat: Seat, seat_id: int) -> HttpResponse:
    """Make a seat a co-GM, or with `demote` a player."""
    return changed_panels(
        seats.set_gm(tap(request, seat), seat_id, "demote" not in request.POST), "settings"
    )


@require_POST
def remove(request: Request, seat: Seat, seat_id: int) -> HttpResponse:
    return changed_panels(seats.remove_seat(tap(request, seat), seat_id), "settings")


@require_POST
def restore(request: Request, seat: Seat, seat_id: int) -> HttpResponse:
    return changed_panels(seats.restore_seat(tap(request, seat), seat_id), "settings")


@require_POST
def sign_out(request: Request, seat: Seat, seat_id: int, device_id: int) -> HttpResponse:
    event = devices.sign_out(tap(request, seat), seat_id, device_id, request.browser)
    return changed_panels(event, "seat")


@require_POST
def let_in(request: Request, seat: Seat, knock_id: int) -> HttpResponse:
    return changed_panels(knocks.let_in(tap(request, seat), knock_id), "plain")


@require_POST
def refuse(request: Request, seat: Seat, knock_id: int) -> HttpResponse:
    return changed_panels(knocks.refuse(tap(request, seat), knock_id), "plain")
