"""Afterwards: the story by scene, its downloads, and how the dice fell."""

from collections.abc import Callable, Iterator
from datetime import UTC, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from sheets import access
from sheets.access import Viewer
from sheets.models import Seat
from sheets.screens import downloads
from sheets.screens.statistics import luck_at
from sheets.screens.story import Story
from sheets.views.ids import IdField
from sheets.views.middleware import Request
from sheets.views.responses import attachment, following, validated

PAGE = 500


class RecapForm(forms.Form):
    character = IdField(required=False)
    public = forms.BooleanField(required=False)
    after = IdField(required=False)
    zone = forms.CharField(required=False, max_length=64)

    def clean_zone(self) -> tzinfo:
        """A zone that the server does not know gives UTC, and the file says which it has."""
        try:
            return ZoneInfo(self.cleaned_data["zone"])
        except (LookupError, ValueError, OSError):
            return UTC


def _story(seat: Seat, asked: dict[str, Any]) -> Story:
    if asked["character"]:
        access.in_sight(seat, seat.table.characters.filter(pk=asked["character"]).first())
    return Story(seat.table, Viewer() if asked["public"] else Viewer.at(seat), asked["character"])


@require_safe
def recap(request: Request, seat: Seat) -> HttpResponse:
    asked = validated(RecapForm(request.GET))
    story = _story(seat, asked)
    after, scenes = asked["after"] or 0, story.scenes()
    entries = story.entries(after, PAGE + 1)
    begun = [downloads.FIRST_SCENE, *(scene.subject for scene in scenes if scene.number <= after)]
    cast = seat.table.characters.order_by("is_npc", "pk").only("name", "hidden", "table")
    context = following(seat, "story") | {
        "asked": asked,
        "entries": entries[:PAGE],
        "later": entries[PAGE - 1].number if len(entries) > PAGE else None,
        "scenes": scenes,
        "scene_so_far": begun[-1],
        "first_scene": downloads.FIRST_SCENE,
        "cast": [character for character in cast if access.sees(story.viewer.is_gm, character)],
    }
    return render(request, "recap.html", context)


def _download(
    request: Request, seat: Seat, write: Callable[[Story, tzinfo], Iterator[str]], ending: str
) -> StreamingHttpResponse:
    asked = validated(RecapForm(request.GET))
    kind = {"csv": "text/csv", "md": "text/markdown"}[ending]
    return StreamingHttpResponse(
        write(_story(seat, asked), asked["zone"]),
        content_type=f"{kind}; charset=utf-8",
        headers=attachment(seat.table.name, ending),
    )


@require_safe
def markdown(request: Request, seat: Seat) -> StreamingHttpResponse:
    return _download(request, seat, downloads.markdown, "md")


@require_safe
def spreadsheet(request: Request, seat: Seat) -> StreamingHttpResponse:
    return _download(request, seat, downloads.spreadsheet, "csv")


@require_safe
def statistics(request: Request, seat: Seat) -> HttpResponse:
    context = following(seat, "story") | {"lucks": luck_at(seat.table, Viewer.at(seat))}
    return render(request, "statistics.html", context)
