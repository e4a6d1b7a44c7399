"""The odds pages, which need no table."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from sheets.games.registry import GAMES


@require_safe
def odds(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    return render(request, "base.html", {"game": GAMES[game]})
