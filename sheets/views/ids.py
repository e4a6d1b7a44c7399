"""Row ids as browsers send them. Longer ones would overflow the database's integers."""

from typing import Any

from django import forms
from django.urls.converters import IntConverter

DIGITS = 15


class IdConverter(IntConverter):
    regex = f"[0-9]{{1,{DIGITS}}}"


class IdField(forms.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=0, max_value=10**DIGITS, **kwargs)


class IdsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> list[int]:
        return [IdField().clean(one) for one in value or ()]
