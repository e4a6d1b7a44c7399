"""The log, and the dock that shows a character's latest roll."""

from collections.abc import Iterable
from functools import lru_cache

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from sheets.access import Sight, Viewer, sight
from sheets.models import Event, Table
from sheets.screens.panels import Context, swap

PAGE = 30


def logged(table: Table) -> QuerySet[Event]:
    """The entries that a page numbered `table.last_event` has. The stream brings the rest."""
    events = Event.objects.filter(table_id=table.pk, number__lte=table.last_event)
    return events.exclude(kind=Event.Kind.SILENT)


def page(table: Table, viewer: Viewer, before: int | None = None) -> SafeString:
    """Entries from the newest back, ending with the button for the next page."""
    events = logged(table).order_by("-number")
    found = list((events.filter(number__lt=before) if before else events)[: PAGE + 1])
    entries = [entry(event, sight(viewer, event)) for event in found[:PAGE]]
    older = found[PAGE - 1].number if len(found) > PAGE else None
    return render_to_string("log/page.html", {"table": table, "entries": entries, "older": older})


def entry(event: Event, seen: Sight) -> SafeString:
    template = "secret" if seen is Sight.NOTHING else event.kind
    return render_to_string(f"log/{template}.html", _context(event, seen))


def _context(event: Event, seen: Sight) -> Context:
    """Templates are handed only what may be seen, so none of them can leak the rest."""
    context: Context = {"number": str(event.number)}
    if seen is Sight.ATTEMPT:
        context |= {key: event.details[key] for key in ("character", "skill")}
    elif seen is Sight.ALL:
        context |= event.details
        context["dice"] = drawn_dice(event.details.get("dice", ()))
    return context


def drawn_dice(dice: Iterable[Context]) -> SafeString:
    return mark_safe("".join(_die(**die) for die in dice))


@lru_cache(maxsize=64)
def _die(face: int, value: int, meaning: str) -> SafeString:
    return render_to_string("log/die.html", {"face": face, "value": value, "meaning": meaning})


def dock(character_id: int, event: Event | None, seen: Sight = Sight.NOTHING) -> SafeString:
    context = _context(event, seen) if event else {"number": "0"}
    return render_to_string("sheet/result.html", context | {"character_id": str(character_id)})


def dock_update(event: Event, seen: Sight) -> SafeString:
    character_id = event.character_id or 0
    return swap(f"result-{character_id}", dock(character_id, event, seen))


def latest_dock(table: Table, viewer: Viewer, character_id: int) -> SafeString:
    rolls = Event.objects.filter(character_id=character_id, kind=Event.Kind.ROLL)
    event = rolls.order_by("-number").first()
    return dock(character_id, event, sight(viewer, event) if event else Sight.NOTHING)
