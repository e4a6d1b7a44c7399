"""What a save makes of a field that other people may be changing too."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import Model

from sheets import limits
from sheets.actions.context import ActionContext
from sheets.actions.refusals import GONE, Refusal
from sheets.merging import merge


@dataclass(frozen=True)
class Save:
    """One save of one field."""

    place: str
    """The field's id."""
    field: forms.Field
    typed: Any
    was: str | None = None
    """The text that the person started from."""
    earlier: Sequence[tuple[str, str]] = ()
    """The key and text of each save since then whose answer the page had not heard."""
    version: int | None = None
    """A version that was set aside, to be used instead of `typed`, or else discarded."""
    discards: bool = False


def saved_value(context: ActionContext, save: Save, stored: Any) -> Any:
    """The value to store. In a clash the later words win, and the others are set aside."""
    field = save.field
    if save.version is not None:
        return _settle(context, save, stored)
    value = field.clean(save.typed)
    if save.was is None or not _is_text(field):
        return value
    base = field.to_python(_starting_text(context, save))
    merged = merge(*(field.prepare_value(text) or "" for text in (base, value, stored)))
    if merged.mine != merged.theirs:
        _set_aside(context, save, merged.theirs)
    elif _fills_one_line_twice(field, base, value, stored):
        _set_aside(context, save, field.prepare_value(stored))
        return value
    return field.clean(merged.mine)


def store(context: ActionContext, row: Model, name: str, save: Save) -> None:
    """Save one field of a row on which nothing else depends."""
    setattr(row, name, saved_value(context, save, getattr(row, name)))
    row.save(update_fields=[name])


def _is_text(field: forms.Field) -> bool:
    is_typed = isinstance(field.widget, forms.TextInput | forms.Textarea)
    return is_typed and not isinstance(field, forms.IntegerField)


def _fills_one_line_twice(field: forms.Field, base: Any, value: Any, stored: Any) -> bool:
    """Two answers to one empty line are rivals, where two notes on an empty page are not."""
    is_line = isinstance(field.widget, forms.TextInput)
    return bool(is_line and not base and value and stored and value != stored)


def _starting_text(context: ActionContext, save: Save) -> str | None:
    """The last text of this person's that went in. A save that was refused left no event."""
    verb = context.key.partition("/")[0]
    texts = {f"{verb}/{key}": text for key, text in save.earlier}
    acted = context.table.events.filter(seat=context.seat, tap__in=texts).order_by("number").last()
    return texts[acted.tap] if acted else save.was


def _set_aside(context: ActionContext, save: Save, text: str) -> None:
    versions = context.table.versions.filter(place=save.place)
    versions.filter(text=text).delete()
    if text:
        context.table.versions.create(place=save.place, text=text, tap=context.key)
    everywhere = context.table.versions.all()
    for kept, most in ((versions, limits.VERSIONS), (everywhere, limits.TABLE_VERSIONS)):
        kept.filter(pk__in=kept.values("pk")[most:]).delete()


def _settle(context: ActionContext, save: Save, stored: Any) -> Any:
    version = context.table.versions.filter(place=save.place, pk=save.version or 0).first()
    if version is None:
        raise Refusal(GONE)
    version.delete()
    if save.discards:
        return stored
    _set_aside(context, save, save.field.prepare_value(stored))
    return save.field.clean(version.text)
