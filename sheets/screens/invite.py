"""Links for other devices, and their QR codes."""

from dataclasses import dataclass

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from engine.caching import bounded_cache
from sheets.models import Table
from sheets.tokens import INVITE, SCREEN


@dataclass(frozen=True)
class SharedLink:
    url: str
    only_here: bool
    """The server listens on this computer alone, so no other device can open it."""

    @classmethod
    def to(cls, path: str, request: HttpRequest) -> "SharedLink":
        origin = settings.SHARED_ORIGIN
        return cls(origin + path if origin else request.build_absolute_uri(path), not origin)

    @property
    def qr_code(self) -> SafeString:
        return _qr_code(self.url)


@bounded_cache(megabytes=2)  # Making one takes as long as the rest of the GM's screen.
def _qr_code(url: str) -> SafeString:
    code = segno.make(url, micro=False)
    return mark_safe(code.svg_inline(omitsize=True, border=3, light="#fff"))


def invite_link(table: Table, request: HttpRequest) -> SharedLink:
    return SharedLink.to(reverse("join", args=[table.key, INVITE.token(table)]), request)


def screen_link(table: Table, request: HttpRequest) -> SharedLink:
    return SharedLink.to(reverse("watch", args=[table.key, SCREEN.token(table)]), request)
