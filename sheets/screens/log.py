"""The log, and the dock that shows the latest roll."""

from collections.abc import Iterable
from functools import lru_cache

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from engine.plan import Die
from sheets.access import Viewer, in_sight_of, sight
from sheets.events.codec import IS_LOGGED, of_kind
from sheets.events.corrections import Correction, corrections_of
from sheets.events.redaction import Sight
from sheets.events.rolls import Roll
from sheets.models import Change, Event, Table
from sheets.screens.entries import LogEntry
from sheets.screens.panels import Context, Panel, panel, route, swap
from sheets.screens.state import TableState

PAGE = 30
ADDRESSES = {
    Correction.REVEAL: "reveal",
    Correction.VOID: "undo",
    Correction.UNDO: "undo",
    Correction.WITHDRAW: "withdraw",
}


def logged(table: Table, before: int | None = None) -> QuerySet[Event]:
    """The entries that a page numbered `table.last_event` has. The stream brings the rest."""
    # Given two upper bounds, SQLite starts from the wrong one.
    through = min(table.last_event, before - 1) if before else table.last_event
    return table.events.filter(IS_LOGGED, number__lte=through)


def page(table: Table, viewer: Viewer, before: int | None = None) -> SafeString:
    """Entries from the newest back, ending with the button for the next page."""
    found = list(logged(table, before).order_by("-number")[: PAGE + 1])
    entries = [entry(event, sight(viewer, event), offered(viewer, event)) for event in found[:PAGE]]
    older = found[PAGE - 1].number if len(found) > PAGE else None
    return render_to_string("log/page.html", {"table": table, "entries": entries, "older": older})


def offered(viewer: Viewer, event: Event) -> tuple[Correction, ...]:
    """A GM can make any correction, and an author can withdraw their own line."""
    if viewer.is_gm:
        return corrections_of(event)
    is_author = viewer.seat_id == event.seat_id
    return tuple(c for c in corrections_of(event) if c is Correction.WITHDRAW) if is_author else ()


def entry(event: Event, seen: Sight, corrections: Iterable[Correction]) -> SafeString:
    context = _context(event, seen)
    if not context:
        return SafeString()
    url = f"{route('log', event.table.key)}{event.number}/"
    controls = [(correction, f"{url}{ADDRESSES[correction]}/") for correction in corrections]
    return render_to_string(f"log/{context['style']}.html", context | {"controls": controls})


def confirmation(url: str, number: int, others: Iterable[Event]) -> SafeString:
    """Asks a GM about the entries that a correction would take with it."""
    entries = [LogEntry.of(event, Sight.ALL) for event in others]
    html = render_to_string("log/confirm.html", {"url": url, "entries": entries})
    return swap(f"corrections-{number}", html, "innerHTML")


def _context(event: Event, seen: Sight) -> Context:
    """A roll appears in the log and in docks, so what they share is drawn once and kept with it."""
    if seen not in event.drawn:
        found = LogEntry.of(event, seen)
        context = vars(found) | {"number": str(found.number)} if found else {}
        event.drawn[seen] = context | (
            _roll_parts(found) if found and found.style == "roll" else {}
        )
    return event.drawn[seen]


def _roll_parts(roll: LogEntry) -> Context:
    outcome = vars(roll.outcome) | {"dice": drawn_dice(roll.outcome.dice)} if roll.outcome else {}
    verdict, tally = outcome.get("verdict") or "", outcome.get("tally", "")
    result = ", ".join(filter(None, (verdict, tally))) or "only the GM sees the result"
    return {
        "verdict": verdict,
        "tally": tally,
        "classes": verdict.lower().replace(" ", "-") + " undone" * roll.undone,
        "spoken": f"{roll.actor} {roll.deed} {roll.subject}: {result}",
        "throw": render_to_string("log/throw.html", vars(roll) | outcome),
    }


def drawn_dice(dice: Iterable[Die]) -> SafeString:
    return mark_safe("".join(map(_die, dice)))


@lru_cache(maxsize=64)
def _die(die: Die) -> SafeString:
    return render_to_string("log/die.html", vars(die))


def dock(character_id: int, event: Event | None, seen: Sight) -> SafeString:
    """A character's latest roll or, with a `character_id` of 0, the table's."""
    context = _context(event, seen) if event else {"number": "0"}
    template = "sheet/result.html" if character_id else "gm/result.html"
    return render_to_string(template, context | {"character_id": str(character_id)})


def dock_update(character_id: int, event: Event | None, seen: Sight) -> SafeString:
    return swap(f"result-{character_id}", dock(character_id, event, seen))


def latest_roll(table: Table, viewer: Viewer, character_id: int) -> tuple[Event | None, Sight]:
    whose: Context = {"character_id": character_id} if character_id else {"table": table}
    rolls = Event.objects.filter(in_sight_of(viewer), of_kind(Roll), **whose)
    event = rolls.order_by("-number").first()
    return event, sight(viewer, event) if event else Sight.NOTHING


@panel(Change.PREFERENCES, per_seat=True)
def note_audience(panel: Panel, state: TableState) -> Context:
    """Who will see a GM's next line."""
    return {"seat": state.seats.get(panel.seat_id)}
