"""Reading and answering the save of a field that saves itself."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.html import format_html

from sheets.actions.fields import Save
from sheets.models import Event
from sheets.screens.fields import SavedField
from sheets.screens.panels import swap
from sheets.views.responses import validated

CLASH = "someone else changed the same words. Yours is saved, and theirs is kept under the field."


class VersionForm(forms.Form):
    use = forms.IntegerField(required=False)
    discard = forms.IntegerField(required=False)


def read_save(request: HttpRequest, saved: SavedField) -> Save:
    posted, chosen = request.POST, validated(VersionForm(request.POST))
    return Save(
        saved.place,
        saved.field,
        saved.field.widget.value_from_datadict(posted, {}, saved.name),
        posted.get("was"),
        list(zip(posted.getlist("earlier_key"), posted.getlist("earlier_text"), strict=False)),
        version=chosen["discard"] or chosen["use"],
        discards=bool(chosen["discard"]),
    )


def refuse_save(saved: SavedField, error: ValidationError) -> HttpResponse:
    message = format_html('<p class="error">{}</p>', " ".join(error.messages))
    return HttpResponse(swap(f"{saved.place}-status", message, "innerHTML"), status=422)


def answer_save(
    saved: SavedField, save: Save, event: Event, stored: Any, more: str = ""
) -> HttpResponse:
    """That field alone, as it now stands. The stream brings whatever else the save changed."""
    versions = list(event.table.versions.filter(place=saved.place))
    response = HttpResponse(swap(saved.place, saved.draw(stored, versions, event.number)) + more)
    if save.version is None and any(version.tap == event.tap for version in versions):
        response["X-Tell"] = CLASH
    return response


def save_field(
    request: HttpRequest, saved: SavedField, act: Callable[[Save], Event], row: QuerySet[Any]
) -> HttpResponse:
    """The whole of a view for a field that stands alone. `row` is the one that holds it."""
    if saved.name not in saved.form.base_fields:
        raise Http404
    save = read_save(request, saved)
    try:
        event = act(save)
    except ValidationError as error:
        return refuse_save(saved, error)
    return answer_save(saved, save, event, row.values_list(saved.name, flat=True).first())
