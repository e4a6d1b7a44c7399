"""Row ids and games' names, as browsers send them."""

from typing import Any

from django import forms
from django.http import Http404
from django.urls.converters import IntConverter

from sheets.games.registry import GAMES, AnyGame

DIGITS = 15
"""Longer ids would overflow the database's integers."""


class IdConverter(IntConverter):
    regex = f"[0-9]{{1,{DIGITS}}}"


class IdField(forms.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=0, max_value=10**DIGITS, **kwargs)


class IdsField(forms.Field):
    """Any number of values, each one id or several with spaces."""

    widget = forms.MultipleHiddenInput

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> list[int]:
        return [IdField().clean(one) for one in " ".join(value or ()).split()]


def game_named(slug: str) -> AnyGame:
    if slug not in GAMES:
        raise Http404
    return GAMES[slug]
