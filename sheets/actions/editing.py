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
from sheets.actions.solo import follow_name
from sheets.actions.tracking import SHEET_CHANGES, follow_resizing
from sheets.events import codec
from sheets.events.prompts import Request
from sheets.events.silent import EntryRemoved, Silent
from sheets.games.documents import entries_of
from sheets.games.files import write_file
from sheets.games.parts import Part
from sheets.games.sheet import Setting
from sheets.models import Change, Character, Entry, Event, Prompt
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
    trackers = context.game.trackers(character)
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
    follow_name(context.table, character)
    if is_rename and part.scope:
        _follow_rename(context, character, part.scope, before, value, old_names)
    follow_resizing(context, _record(context, character, entry, settings), character, trackers)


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
    entry = part.blank()
    form = part.form({**model_to_dict(entry), **answers}, instance=entry)
    if not form.is_valid():
        raise ValidationError([error for errors in form.errors.values() for error in errors])
    part.check_name(character, entry)
    _check(context, character, (part, entry))
    entry.character = character
    entry.save()
    context.touch(SHEET_CHANGES, character)


@action
def set_removed(
    context: ActionContext, character_id: int, part: Part, entry_id: int, removed: bool
) -> None:
    """Take an entry off the sheet, or put it back."""
    character = context.character(character_id)
    entry, settings = find_entry(part, character, entry_id), context.game.settings(character)
    if entry.removed == removed:
        raise Refusal(GONE)
    entry.removed = removed
    part.check_name(character, entry)
    context.game.settle(character, entry, "removed", not removed)
    _check(context, character)
    entry.save()
    _record(context, character, entry, settings)


def _record(
    context: ActionContext,
    character: Character,
    entry: Character | Entry,
    before: Sequence[Setting],
) -> Event:
    """`before` is the character's settings as they were before the edit."""
    is_removed = isinstance(entry, Entry) and entry.removed
    payload = EntryRemoved(entry.name) if is_removed else Silent()
    event = context.record(payload, SHEET_CHANGES | Change.PROMPTS, character)
    for was, now in zip(before, context.game.settings(character), strict=True):
        if was.value != now.value:
            choose(event, character, was, now.value)
    return event


def find_entry(part: Part, character: Character, entry_id: int) -> Any:
    entries = [character]
    if part.relation:
        entries = part.entries(character) + part.entries(character, removed=True)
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
    if len(write_file(context.game, character, entries)) > limits.FILE_BYTES:
        raise ValidationError("The sheet is full: all its text together must fit a 1 MB file.")
