"""The log. The stage and the table screen show its entries too."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from engine.plan import Die
from sheets.access import Viewer, in_sight_of, sight
from sheets.events import wording
from sheets.events.codec import IS_LOGGED, LEAVES_A_TRACE, payload_of
from sheets.events.corrections import Correction, corrections_of
from sheets.events.fights import Initiative, Struck
from sheets.events.house import Headline
from sheets.events.kinds import Amended, Notice, Undone
from sheets.events.play import HandoutShown, HitLanded, PowerUsed
from sheets.events.redaction import Sight, redacted
from sheets.events.rolls import BlindRoll, Roll
from sheets.models import Change, Event, Table
from sheets.screens.entries import LogEntry
from sheets.screens.faces import colour_of, face
from sheets.screens.panels import Context, Panel, panel, route
from sheets.screens.state import TableState

PAGE = 20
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


def readable(table: Table, viewer: Viewer, before: int | None = None) -> QuerySet[Event]:
    """Those that leave something for a viewer, so that no secret shows as a gap in a page."""
    events = logged(table, before)
    return events if viewer.is_gm else events.filter(in_sight_of(viewer) | LEAVES_A_TRACE)


def page(table: Table, viewer: Viewer, before: int | None = None) -> SafeString:
    """Entries from the newest back, ending with the button for the next page."""
    found = list(readable(table, viewer, before).order_by("-number")[: PAGE + 1])
    entries = [entry(event, sight(viewer, event), offered(viewer, event)) for event in found[:PAGE]]
    older = found[PAGE - 1].number if len(found) > PAGE else None
    return render_to_string("log/page.html", {"table": table, "entries": entries, "older": older})


def offered(viewer: Viewer, event: Event) -> tuple[Correction, ...]:
    """A GM can make any correction, and an author can withdraw their own line.

    A roll's are in its dialog, so that everyone who sees it can be sent the same entry.
    """
    if isinstance(payload_of(event), Roll):
        return ()
    if viewer.is_gm:
        return corrections_of(event)
    is_author = viewer.seat_id == event.seat_id
    return tuple(c for c in corrections_of(event) if c is Correction.WITHDRAW) if is_author else ()


def controls(event: Event, corrections: Iterable[Correction]) -> list[tuple[str, str]]:
    """Each button's label and address."""
    url = f"{route('log', event.table.key)}{event.number}/"
    return [(correction, f"{url}{ADDRESSES[correction]}/") for correction in corrections]


@dataclass(frozen=True)
class _AsItStands:
    """An event, equal to another copy of itself until it is corrected or amended."""

    event: Event = field(compare=False)
    state: tuple[object, ...]


def entry(event: Event, seen: Sight, corrections: Iterable[Correction]) -> SafeString:
    state = event.pk, event.created, event.undone, event.revealed, repr(payload_of(event))
    return _entry(_AsItStands(event, state), seen, tuple(corrections))


@lru_cache(maxsize=64)  # A tap's answer and the stream each ask for a new entry.
def _entry(stands: _AsItStands, seen: Sight, corrections: Iterable[Correction]) -> SafeString:
    context = entry_context(stands.event, seen)
    if not context:
        return SafeString()
    return render_to_string(
        context["template"], context | {"controls": controls(stands.event, corrections)}
    )


def confirmation(
    url: str, others: Iterable[Event], sent: Iterable[tuple[str, object]], label: str
) -> SafeString:
    """Asks a GM about the entries that a correction would take with it."""
    entries = [LogEntry.of(event, Sight.ALL) for event in others]
    context = {"url": url, "entries": entries, "sent": sent, "label": label}
    return render_to_string("log/confirm.html", context)


def entry_context(event: Event, seen: Sight) -> Context:
    """What an entry's templates are given. It is empty if the viewer gets nothing."""
    shown, found = redacted(payload_of(event), seen), LogEntry.of(event, seen)
    if found is None:
        return {}
    context = vars(found) | {"number": str(found.number), "template": f"log/{found.style}.html"}
    # The stage shows the play itself, and not the housekeeping or the corrections around it.
    context["is_staged"] = not isinstance(shown, Notice | Amended | Undone)
    if isinstance(shown, Roll | BlindRoll | PowerUsed):
        context["character_id"] = str(event.character_id or "")
        context["colour"] = colour_of(shown.character, shown.is_foe)
        context["face"] = face(event.table.game, shown.character, shown.is_foe, event.character_id)
    if isinstance(shown, PowerUsed):
        context["template"] = "log/power.html"
    if isinstance(shown, Headline):
        context["is_headline"] = True
    if isinstance(shown, HandoutShown) and not event.undone:
        context["template"] = "log/handout.html"
        context["url"] = route("handout", event.table.key, shown.handout_id)
    if isinstance(shown, Initiative):
        context["speeds"] = [(wording.who_rolled(speed), speed) for speed in shown.speeds]
    if isinstance(shown, HitLanded | Struck):
        context["victim_id"] = str(event.character_id)
    if isinstance(shown, Roll) and shown.damage:
        context["victim_id"] = str(shown.target_id)
    if isinstance(shown, Roll) and shown.target:
        context |= {"weapon": shown.skill, "notes": wording.changes_to(shown)}
    return context | _roll_parts(found) if found.style == "roll" else context


def _roll_parts(roll: LogEntry) -> Context:
    outcome = vars(roll.outcome) | {"dice": drawn_dice(roll.outcome.dice)} if roll.outcome else {}
    verdict, tally = outcome.get("verdict") or "", outcome.get("tally", "")
    result = ", ".join(filter(None, (verdict, tally, roll.blow))) or "only the GM sees the result"
    return outcome | {
        "verdict": str(verdict),
        "classes": verdict.lower().replace(" ", "-") + " undone" * roll.undone,
        "spoken": f"{roll.actor} {roll.deed} {roll.subject}: {result}",
    }


def drawn_dice(dice: Iterable[Die]) -> SafeString:
    return mark_safe("".join(map(_die, dice)))


@lru_cache(maxsize=64)
def _die(die: Die) -> SafeString:
    return render_to_string("log/die.html", vars(die))


@panel(Change.PREFERENCES, per_seat=True)
def note_audience(panel: Panel, state: TableState) -> Context:
    """Who will see a GM's next line."""
    return {"seat": state.seats.get(panel.seat_id)}
