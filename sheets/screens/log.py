"""The log, and the dock that shows the latest roll."""

from collections.abc import Iterable
from functools import lru_cache

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from sheets.access import Sight, Viewer, in_sight_of, sight
from sheets.models import Event, Table, Visibility
from sheets.screens.panels import Context, route, swap

PAGE = 30
SECRECY = {Visibility.GM_AND_ME: "Private", Visibility.ONLY_GM: "Only the GM"}


def logged(table: Table, before: int | None = None) -> QuerySet[Event]:
    """The entries that a page numbered `table.last_event` has. The stream brings the rest."""
    # Given two upper bounds, SQLite starts from the wrong one.
    through = min(table.last_event, before - 1) if before else table.last_event
    return table.events.filter(number__lte=through).exclude(kind=Event.Kind.SILENT)


def page(table: Table, viewer: Viewer, before: int | None = None) -> SafeString:
    """Entries from the newest back, ending with the button for the next page."""
    found = list(logged(table, before).order_by("-number")[: PAGE + 1])
    entries = [entry(event, sight(viewer, event), viewer.is_gm) for event in found[:PAGE]]
    older = found[PAGE - 1].number if len(found) > PAGE else None
    return render_to_string("log/page.html", {"table": table, "entries": entries, "older": older})


def entry(event: Event, seen: Sight, for_gm: bool = False) -> SafeString:
    if seen is Sight.NOTHING:
        is_roll = event.kind == Event.Kind.ROLL
        return (
            render_to_string("log/secret.html", _context(event, seen)) if is_roll else SafeString()
        )
    context = _context(event, seen)
    if for_gm and (event.can_undo or event.can_reveal):
        context["controls"] = {
            "url": f"{route('log', event.table.key)}{event.number}/",
            "undo": event.can_undo and ("Void" if event.kind == Event.Kind.ROLL else "Undo"),
            "reveal": event.can_reveal,
        }
    return render_to_string(f"log/{event.kind}.html", context)


def visible(event: Event, seen: Sight) -> Context:
    """What may be shown of an event. Every reader gets only this, so none can leak the rest."""
    if seen is Sight.NOTHING:
        return {}
    is_roll, details = event.kind == Event.Kind.ROLL, event.details
    if is_roll and seen is Sight.ATTEMPT:
        details = {key: details[key] for key in ("by", "character", "skill")}
    tags = (
        event.undone and ("Voided" if is_roll else "Undone"),
        SECRECY.get(event.audience),
        details.get("by_hand") and "Entered by hand",
    )
    return {**details, "undone": event.undone, "tags": tuple(filter(None, tags))}


def _context(event: Event, seen: Sight) -> Context:
    """A roll appears in the log and in docks, so what they share is drawn once and kept with it."""
    if seen not in event.drawn:
        context = {**visible(event, seen), "number": str(event.number)}
        if "skill" in context:
            context |= _roll_parts(context)
        event.drawn[seen] = context
    return dict(event.drawn[seen])


def _roll_parts(roll: Context) -> Context:
    verdict = roll.get("verdict") or ""
    result = ", ".join(filter(None, (verdict, roll.get("tally")))) or "only the GM sees the result"
    throw = render_to_string("log/throw.html", roll | {"dice": drawn_dice(roll.get("dice", ()))})
    return {
        "verdict": verdict,
        "classes": verdict.lower().replace(" ", "-") + " undone" * roll["undone"],
        "spoken": escape(f"{roll['character']} rolled {roll['skill']}: {result}"),
        "throw": throw,
    }


def drawn_dice(dice: Iterable[Context]) -> SafeString:
    return mark_safe("".join(_die(**die) for die in dice))


@lru_cache(maxsize=64)
def _die(face: int, value: int, meaning: str) -> SafeString:
    return render_to_string("log/die.html", {"face": face, "value": value, "meaning": meaning})


def dock(character_id: int, event: Event | None, seen: Sight) -> SafeString:
    """A character's latest roll or, with a `character_id` of 0, the table's."""
    context = _context(event, seen) if event else {"number": "0"}
    template = "sheet/result.html" if character_id else "gm/result.html"
    return render_to_string(template, context | {"character_id": str(character_id)})


def dock_update(character_id: int, event: Event | None, seen: Sight) -> SafeString:
    return swap(f"result-{character_id}", dock(character_id, event, seen))


def latest_roll(table: Table, viewer: Viewer, character_id: int) -> tuple[Event | None, Sight]:
    whose: Context = {"character_id": character_id} if character_id else {"table": table}
    rolls = Event.objects.filter(in_sight_of(viewer), kind=Event.Kind.ROLL, **whose)
    event = rolls.order_by("-number").first()
    return event, sight(viewer, event) if event else Sight.NOTHING
