"""Error responses: an HTML page for a page load, and plain text for an htmx request."""

import logging
import sys
from collections.abc import Callable

from django.core.exceptions import (
    BadRequest,
    DisallowedHost,
    PermissionDenied,
    SuspiciousOperation,
    ValidationError,
)
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string

from sheets.actions.refusals import Refusal, TooOften
from sheets.views.middleware import is_htmx

logger = logging.getLogger(__name__)


def problem(request: HttpRequest, status: int, message: str, is_lost: bool = False) -> HttpResponse:
    if is_htmx(request):
        return HttpResponse(message, "text/plain; charset=utf-8", status)
    return HttpResponse(
        render_to_string("problem.html", {"message": message, "is_lost": is_lost}), status=status
    )


def lost(request: HttpRequest, status: int, message: str) -> HttpResponse:
    """A problem for a browser with no seat, whose page has a field for a recovery link."""
    return problem(request, status, message, is_lost=True)


class ErrorMiddleware:
    """Turns refusals, invalid input and database failures into responses that give the reason."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _expected(request, error)


def explain(request: HttpRequest, error: Exception) -> HttpResponse:
    """The answer to any exception, for a view that is called from outside the middleware."""
    if response := _expected(request, error):
        return response
    logger.error("Internal Server Error: %s", request.path, exc_info=error)
    return server_error(request)


def _expected(request: HttpRequest, error: Exception) -> HttpResponse | None:
    match error:
        case TooOften():
            response = problem(request, error.status, str(error))
            response["Retry-After"] = error.wait
            return response
        case Refusal():
            return problem(request, error.status, str(error))
        case ValidationError():
            return problem(request, 422, " ".join(error.messages))
        case BadRequest():
            return problem(request, 400, str(error))
        case SuspiciousOperation():
            return bad_request(request, error)
        case PermissionDenied():
            return problem(request, 403, str(error))
        case Http404():
            return not_found(request, error)
        case OperationalError() | InterfaceError():
            return _database_failed(request, error)
    return None


def _database_failed(request: HttpRequest, error: BaseException) -> HttpResponse:
    logger.error("The database failed: %s", error)
    message = (
        "The server’s database is locked, out of disk space or unreachable. Try again shortly."
    )
    return problem(request, 503, message)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "The server could not accept that request."
    if isinstance(exception, DisallowedHost):
        message = (
            "Sixfold does not answer to this address. Whoever runs it can name the address: "
            "with --public-url for a tunnel, or in SIXFOLD_PUBLIC_URL for a proxy."
        )
    return problem(request, 400, message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if seat := getattr(request, "seat", None):
        message = f"That is no longer {'on this sheet' if seat.table.is_solo else 'at this table'}."
        return problem(request, 404, message)
    message = (
        "There is nothing here for this browser. To join a table or get back into your seat, "
        "ask its GM for the invite. A GM, or the owner of a sheet, needs their recovery link."
    )
    return lost(request, 404, message)


def stale_page(request: HttpRequest, reason: str = "") -> HttpResponse:
    """The `CSRF_FAILURE_VIEW`."""
    message = "This page has expired, or cookies are blocked. Reload it and try again."
    return problem(request, 403, message)


def server_error(request: HttpRequest) -> HttpResponse:
    # SeatMiddleware queries before the view runs, and `process_exception` sees only views' errors.
    if isinstance(error := sys.exception(), OperationalError | InterfaceError):
        return _database_failed(request, error)
    return problem(request, 500, "Something went wrong on the server.")
