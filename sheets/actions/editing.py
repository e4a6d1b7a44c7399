"""Changing what is written on a sheet, one field or one entry at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.forms import model_to_dict

from engine.names import name_meant
from sheets import limits
from sheets.actions.adjustments import choose
from sheets.actions.context import ActionContext, action
from sheets.actions.fields import Save, saved_value
from sheets.actions.refusals import GONE, Refusal
from sheets.actions.sheet_changes import log_changes
from sheets.actions.solo import follow_name
from sheets.actions.storage import check_sheets
from sheets.actions.tracking import SHEET_CHANGES, follow_resizing
from sheets.events import codec
from sheets.events.prompts import Request
from sheets.events.silent import EntryRemoved, FieldSaved, Silent
from sheets.games.documents import entries_of
from sheets.games.files import fits_a_file
from sheets.games.growth import Asset
from sheets.games.parts import Part
from sheets.games.sheet import Setting
from sheets.models import Change, Character, Entry, Event, Prompt
from sheets.models.batch import batched
from sheets.models.complication import Scope, in_play


@action
def edit_field(
    context: ActionContext, character_id: int, part: Part, entry_id: int, name: str, save: Save
) -> None:
    """Save one field.

    An entry that someone removed meanwhile takes the change too, and has it when brought back.
    """
    character = context.character(character_id)
    entry, settings = find_entry(part, character, entry_id), context.game.settings(character)
    trackers, rows = context.game.trackers(character), _shown(part, character)
    asset = Asset(context.game, character, part, entry)
    worth, rating = asset.value, asset.settings.get(name)
    stored, before = model_to_dict(entry), getattr(entry, name)
    value = saved_value(context, save, before)
    is_rename = name == "name" and value != before
    old_names = part.names(character) if is_rename and part.scope else []
    setattr(entry, name, value)
    if is_rename:
        part.check_name(character, entry)
    context.game.settle(character, entry, name, before)
    _check(context, character)
    entry.save(update_fields=[k for k, v in model_to_dict(entry).items() if v != stored[k]])
    if isinstance(value, str) and len(value) > max(len(before), limits.LINE_LENGTH):
        check_sheets(context.table)
    follow_name(context.table, character)
    if is_rename and part.scope:
        _follow_rename(context, character, part.scope, before, value, old_names)
    changed = (pk for pk, row in _shown(part, character).items() if row != rows[pk])
    saved = FieldSaved(part.key, tuple(sorted({entry.pk, *changed})))
    event = _record(context, character, entry, settings, saved)
    if rating:
        choose(event, character, rating, value)
        log_changes(context, character, asset.since(worth))
    follow_resizing(context, event, character, trackers)


def _shown(part: Part, character: Character) -> dict[int, list[Any]]:
    """What the editor shows of each row. Saving one can change others, as drawing a weapon does."""
    names = part.editable
    return {row.pk: [getattr(row, name) for name in names] for row in part.rows(character)}


@batched()
def _follow_rename(
    context: ActionContext,
    character: Character,
    scope: Scope,
    old: str,
    new: str,
    old_names: Sequence[str],
) -> None:
    """Complications and requests name what they are about, and must not lose it."""
    for complication in in_play(context.table.pk):
        complication.follow(scope, character.pk, old, new, old_names)
    if scope == "skills":
        waiting = Prompt.objects.filter(codec.of_kind(Request), closed=False, answer=None)
        for prompt in waiting.filter(table=context.table, character_id=character.pk):
            request = codec.read_as(Request, prompt)
            if name_meant(request.skill, old_names) == old:
                codec.replace(prompt, replace(request, skill=new))


@action
def add_entry(
    context: ActionContext, character_id: int, part: Part, answers: Mapping[str, Any]
) -> None:
    character = context.character(character_id)
    entry = new_entry(context, character, part, answers)
    entry.save()
    context.touch(SHEET_CHANGES, character)
    if part.grows:
        log_changes(context, character, Asset(context.game, character, part, entry).since(None))


def new_entry(
    context: ActionContext, character: Character, part: Part, answers: Mapping[str, Any]
) -> Any:
    """An entry that the sheet has room for, yet to be saved."""
    entry = part.blank()
    form = part.form({**model_to_dict(entry), **answers}, instance=entry)
    if not form.is_valid():
        raise ValidationError([error for errors in form.errors.values() for error in errors])
    part.check_name(character, entry)
    _check(context, character, (part, entry))
    check_sheets(context.table)
    entry.character = character
    return entry


@action
def set_removed(
    context: ActionContext, character_id: int, part: Part, entry_id: int, removed: bool
) -> None:
    """Take an entry off the sheet, or put it back."""
    character = context.character(character_id)
    entry, settings = find_entry(part, character, entry_id), context.game.settings(character)
    if entry.removed == removed:
        raise Refusal(GONE)
    asset = Asset(context.game, character, part, entry)
    worth, presence = asset.value, asset.settings.get("removed")
    entry.removed = removed
    part.check_name(character, entry)
    context.game.settle(character, entry, "removed", not removed)
    _check(context, character)
    entry.save()
    event = _record(context, character, entry, settings, Silent())
    if presence:
        choose(event, character, presence, removed)
        log_changes(context, character, asset.since(worth))


def _record(
    context: ActionContext,
    character: Character,
    entry: Character | Entry,
    before: Sequence[Setting],
    if_kept: FieldSaved | Silent,
) -> Event:
    """`before` is the character's settings as they were before the edit."""
    is_removed = isinstance(entry, Entry) and entry.removed
    payload = EntryRemoved(entry.name) if is_removed else if_kept
    event = context.record(payload, SHEET_CHANGES | Change.PROMPTS, character)
    for was, now in zip(before, context.game.settings(character), strict=True):
        if was.value != now.value:
            choose(event, character, was, now.value)
    return event


def find_entry(part: Part, character: Character, entry_id: int) -> Any:
    entries = part.rows(character) + part.rows(character, removed=True)
    entry = next((entry for entry in entries if entry.pk == entry_id), None)
    if entry is None:
        raise Refusal(GONE)
    return entry


def _check(context: ActionContext, character: Character, *new: tuple[Part, Any]) -> None:
    entries = entries_of(context.game, character)
    for part, entry in new:
        entries[part.key].append(entry)
    if any(len(listed) > limits.LIST_LENGTH for listed in entries.values()):
        raise ValidationError(f"A list holds at most {limits.LIST_LENGTH} entries.")
    context.game.check(character, entries)
    if not fits_a_file(context.game, character, entries):
        raise ValidationError("The sheet is full: all its text together must fit a 1 MB file.")
