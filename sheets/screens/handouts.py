"""Handouts and the party's notes, for those who read them."""

from collections.abc import Iterable
from typing import NamedTuple

from django import forms

from sheets.events.history import last_number
from sheets.events.play import Scene
from sheets.models import Change, Handout, PartyNotes, Table
from sheets.screens.fields import SavedField
from sheets.screens.panels import Context, Panel, panel, route
from sheets.screens.state import TableState

PartyNotesForm = forms.modelform_factory(PartyNotes, fields=["text"])


class Page(NamedTuple):
    handout: Handout
    picture: str
    """Its address, or empty."""


def pages(table: Table, handouts: Iterable[Handout]) -> list[Page]:
    found = list(handouts)
    keys = dict(table.pictures.filter(handout__in=found).values_list("handout", "key"))
    return [Page(h, route("picture", table.key, keys[h.pk]) if h.pk in keys else "") for h in found]


def on_the_table_screen(table: Table) -> Handout | None:
    """The one that was shown last, until it is put away or its scene ends."""
    shown = table.handouts.filter(shown_at__gt=last_number(table, Scene))
    latest = shown.order_by("shown_at").last()
    return latest if latest and (latest.shown_at or 0) > latest.put_away_at else None


@panel(Change.HANDOUTS)
def exhibit(panel: Panel, state: TableState) -> Context:
    handout = on_the_table_screen(state.table)
    return {"page": handout and pages(state.table, [handout])[0]}


@panel(Change.HANDOUTS)
def shown_handouts(panel: Panel, state: TableState) -> Context:
    shown = state.table.handouts.exclude(shown_at=None).order_by("-shown_at")
    return {"handouts": shown.values("pk", "title")}


def party_notes_field(table: Table) -> SavedField:
    return SavedField(
        "party-notes-text", route("write-party-notes", table.key), PartyNotesForm, "text"
    )


def party_notes_text(table: Table) -> str:
    return PartyNotes.objects.filter(table=table).values_list("text", flat=True).first() or ""


@panel(Change.HANDOUTS)
def party_notes(panel: Panel, state: TableState) -> Context:
    text = party_notes_text(state.table)
    return {"text": text, "field": party_notes_field(state.table).alone(text, state.table)}
