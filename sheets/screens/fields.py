"""A field that saves itself, wherever it stands. `static/js/fields.js` is its other half."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from engine.caching import bounded_cache
from sheets import limits
from sheets.models import Table, Version


class SavedField(NamedTuple):
    place: str
    """Its id, which no other field at the table has."""
    url: str
    form: type[forms.ModelForm[Any]]
    name: str

    @property
    def field(self) -> forms.Field:
        return self.form.base_fields[self.name]

    def draw(self, stored: Any, versions: Sequence[Version], revision: int = 0) -> SafeString:
        """A field that is sent without its panel needs a `revision` of its own."""
        value = self.field.prepare_value(stored)
        if versions or revision or len(str(value)) > limits.LINE_LENGTH:
            return _draw(self, value, versions, revision)
        return _draw_short(self, value)

    def alone(self, stored: Any, table: Table) -> SafeString:
        """The field outside any panel, as the table now has it."""
        return self.draw(stored, list(table.versions.filter(place=self.place)), table.last_event)


def versions_by_place(table: Table) -> dict[str, list[Version]]:
    found = defaultdict(list)
    for version in table.versions.all():
        found[version.place].append(version)
    return found


def _draw(
    saved: SavedField, value: Any, versions: Sequence[Version] = (), revision: int = 0
) -> SafeString:
    field = saved.form(initial={saved.name: value}, auto_id=f"{saved.place}-%s")[saved.name]
    context = {"saved": saved, "field": field, "versions": versions, "revision": revision}
    return render_to_string("editor/field.html", context)


# Long texts stay out, or every draft of every note would be kept.
_draw_short = bounded_cache(megabytes=16)(_draw)
