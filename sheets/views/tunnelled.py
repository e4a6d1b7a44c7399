"""Telling a tunnel's visitors from the host, though both connect from this computer."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host

SCHEME = "sixfold.tunnel_scheme"
"""The key in `META` of the scheme by which a tunnelled request came. No header can spell it."""


def is_tunnelled(request: HttpRequest) -> bool:
    return SCHEME in request.META


class TunnelMiddleware:
    """Gives a tunnelled request its visitor's address and scheme, and secure cookies.

    Whatever reaches the tunnel's port is a visitor's. Headers can only make a visitor of a request
    to the host's port, which covers a tunnel that was pointed there by mistake.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.scheme = urlsplit(settings.SHARED_ORIGIN).scheme

    def __call__(self, request: HttpRequest) -> HttpResponse:
        meta = request.META
        forwarded = meta.get("HTTP_X_FORWARDED_FOR", "")
        at_its_port = request.get_port() == str(settings.TUNNEL_PORT)
        name, _ = split_domain_port(meta.get("HTTP_HOST", ""))
        if at_its_port or forwarded or not validate_host(name, settings.LOCAL_HOSTS):
            meta[SCHEME] = self.scheme
            # The tunnel writes the last address. Any before it are the visitor's own words.
            meta["REMOTE_ADDR"] = forwarded.rpartition(",")[2].strip() or meta["REMOTE_ADDR"]
        response = self.get_response(request)
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response
