"""Afterwards: a session in brief, the full log, its downloads, and how the dice fell."""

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
from sheets.events.sessions import Session, sessions_of
from sheets.models import Seat
from sheets.screens import downloads
from sheets.screens.entries import LogEntry
from sheets.screens.previously import Previously, worth_telling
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


class PreviouslyForm(forms.Form):
    public = forms.BooleanField(required=False)
    session = IdField(required=False)
    through = IdField(required=False)
    """Without a `session`, the latest that may be chosen."""


def _reader(seat: Seat, asked: dict[str, Any]) -> Viewer:
    return Viewer() if asked["public"] else Viewer.at(seat)


def _story(seat: Seat, asked: dict[str, Any]) -> Story:
    if asked["character"]:
        access.in_sight(seat, seat.table.characters.filter(pk=asked["character"]).first())
    return Story(seat.table, _reader(seat, asked), asked["character"])


@require_safe
def recap(request: Request, seat: Seat) -> HttpResponse:
    asked, table = validated(PreviouslyForm(request.GET)), seat.table
    sessions = sessions_of(table)
    if asked["session"]:
        session = sessions[: asked["session"]][-1]
    else:
        session = worth_telling(table, sessions[: asked["through"] or None])
    context = following(seat, "story") | {
        "asked": asked,
        "sessions": sessions,
        "session": session,
        "previously": Previously(table, _reader(seat, asked), session),
    }
    return render(request, "recap.html", context)


def _by_session(
    sessions: list[Session], entries: list[LogEntry]
) -> list[tuple[Session, list[LogEntry]]]:
    parts = ((s, [e for e in entries if s.after < e.number <= s.through]) for s in sessions)
    return [(session, within) for session, within in parts if within]


@require_safe
def full_log(request: Request, seat: Seat) -> HttpResponse:
    asked = validated(RecapForm(request.GET))
    story = _story(seat, asked)
    after, scenes = asked["after"] or 0, story.scenes()
    entries = story.entries(after, PAGE + 1)
    begun = [downloads.FIRST_SCENE, *(scene.subject for scene in scenes if scene.number <= after)]
    cast = seat.table.characters.order_by("is_npc", "pk").only("name", "hidden", "table")
    context = following(seat, "story") | {
        "asked": asked,
        "after": after,
        "entries": entries[:PAGE],
        "parts": _by_session(sessions_of(seat.table), entries[:PAGE]),
        "later": entries[PAGE - 1].number if len(entries) > PAGE else None,
        "scenes": scenes,
        "scene_so_far": begun[-1],
        "first_scene": downloads.FIRST_SCENE,
        "cast": [character for character in cast if access.sees(story.viewer.is_gm, character)],
    }
    return render(request, "full_log.html", context)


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
