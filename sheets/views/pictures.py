"""Receiving portraits, and sending a picture to those who may see it."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from sheets import access, pictures, tokens
from sheets.actions.portraits import set_portrait
from sheets.games.registry import game_of
from sheets.models import Picture, Seat, Table
from sheets.views.middleware import COOKIE_LIFE, Request, tap
from sheets.views.responses import changed_panels

SCREEN_COOKIE = "sixfold-screen"


def admit_screen(response: HttpResponse, table: Table, token: str) -> None:
    """Let a browser with no seat fetch a table's public pictures, until the link is reset."""
    response.set_cookie(
        SCREEN_COOKIE,
        token,
        COOKIE_LIFE,
        path=reverse("table", args=[table.key]),
        secure=settings.CSRF_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


@require_safe
def picture(request: Request, key: str, picture_key: str) -> HttpResponse:
    seat = access.seat_of(request.browser, key)
    if not (seat or tokens.SCREEN.table(key, request.COOKIES.get(SCREEN_COOKIE, ""))):
        raise Http404
    found = get_object_or_404(Picture, table__key=key, key=picture_key)
    if not access.sees_picture(bool(seat and seat.is_gm), found):
        raise Http404
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(bytes(found.content), pictures.MEDIA_TYPE, headers=headers)


def uploaded(request: Request, name: str, frame: pictures.Frame) -> bytes:
    upload = request.FILES.get(name)
    if upload is None:
        raise ValidationError("Choose a picture first.")
    return pictures.framed(upload.read(), frame)


@require_POST
def upload_portrait(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    access.playable(seat, game_of(seat.table).character(seat.table_id, character_id))
    content = uploaded(request, "portrait", pictures.PORTRAIT)
    return changed_panels(set_portrait(tap(request, seat), character_id, content), "portrait")


@require_POST
def remove_portrait(request: Request, seat: Seat, character_id: int) -> HttpResponse:
    return changed_panels(set_portrait(tap(request, seat), character_id, None), "portrait")
