"""Who is asking: a browser's cookie, and the seat that it holds."""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network
from typing import Any

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse

from sheets import access, tokens
from sheets.actions.context import Tap
from sheets.models import Seat

COOKIE = "sixfold"
COOKIE_LIFE = timedelta(days=400)
TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
TAP_KEY = re.compile(r"[\w-]{8,48}", re.ASCII)


class Request(HttpRequest):
    """A request that has passed `SeatMiddleware`."""

    browser: str
    """The hash of the browser's cookie."""
    seat: Seat | None
    """Its seat at the table in the address, if there is one."""


class SeatMiddleware:
    """Turns the `seat` in an address, a table's key, into this browser's seat there, or 404.

    No view at a table can forget to ask.
    """

    def __init__(self, get_response: Callable[[Request], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        if request.encoding:
            # Some charsets can spell half a character, which no page could then be sent with.
            request.encoding = "utf-8"
        token = request.COOKIES.get(COOKIE, "")
        known = bool(TOKEN.fullmatch(token))
        if not known:
            token = secrets.token_urlsafe(32)
        request.browser, request.seat = tokens.fingerprint(token), None
        response = self.get_response(request)
        response.headers.setdefault("Cache-Control", "no-store")
        # A post from another site comes without our cookie, and must not replace it.
        is_unchecked = getattr(getattr(request.resolver_match, "func", None), "csrf_exempt", False)
        accepted = response.status_code < 400 and not is_unchecked
        if accepted and not is_htmx(request) and (request.method == "GET" or not known):
            secure = settings.CSRF_COOKIE_SECURE
            response.set_cookie(
                COOKIE, token, COOKIE_LIFE, secure=secure, httponly=True, samesite="Lax"
            )
        return response

    def process_view(
        self, request: Request, view: object, args: object, kwargs: dict[str, Any]
    ) -> None:
        if "seat" in kwargs:
            kwargs["seat"] = request.seat = access.seat_of(request.browser, kwargs["seat"])
            if kwargs["seat"] is None:
                raise Http404


def is_htmx(request: HttpRequest) -> bool:
    return "HTTP_HX_REQUEST" in request.META


def tap(request: HttpRequest, seat: Seat) -> Tap:
    return Tap(seat, tap_key(request))


def tap_key(request: HttpRequest) -> str:
    key = request.POST.get("tap") or secrets.token_urlsafe(12)
    if not TAP_KEY.fullmatch(key):
        raise BadRequest("That tap has a malformed key.")
    return key


def address_of(request: HttpRequest) -> str:
    """The visitor's network. One household has a whole block of IPv6 addresses."""
    address = request.META.get("REMOTE_ADDR", "")
    with suppress(ValueError):
        parsed = IPv6Address(address)
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return str(address)


def seat_context(request: HttpRequest) -> dict[str, Any]:
    """A context processor: every page at a table knows its reader's seat, for its outbox."""
    return {"own_seat": getattr(request, "seat", None)}
