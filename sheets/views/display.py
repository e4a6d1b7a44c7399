"""The table screen: a read-only link for a TV or a stream overlay."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from sheets import tokens
from sheets.access import Viewer
from sheets.actions import tables
from sheets.models import Seat, Table
from sheets.screens.screen import Screen
from sheets.screens.state import TableState
from sheets.views.middleware import Request, tap
from sheets.views.pictures import admit_screen
from sheets.views.responses import changed_panels
from sheets.views.stream import Subscription, resume_after

PUBLIC = Screen("display", Viewer())


def _table(key: str, token: str) -> Table:
    table = tokens.SCREEN.table(key, token)
    if table is None:
        raise Http404
    return table


@require_safe
def watch(request: Request, key: str, token: str) -> HttpResponse:
    table = _table(key, token)
    context = PUBLIC.context(TableState(table))
    own = {"stream": f"{request.path}stream/?screen", "overlay": "overlay" in request.GET}
    response = render(request, "display.html", context | own)
    admit_screen(response, table, token)
    return response


@require_safe
def stream(request: Request, key: str, token: str) -> Subscription:
    table = _table(key, token)
    return Subscription(
        table.pk, PUBLIC, resume_after(request, table), table.screen_hash, elsewhere=0
    )


@require_POST
def reset(request: Request, seat: Seat) -> HttpResponse:
    return changed_panels(tables.reset_screen_link(tap(request, seat)), "settings")
