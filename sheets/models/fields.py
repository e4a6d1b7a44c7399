"""Kinds of column that several models share."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any, TypeVar

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from sheets import limits

_Set = TypeVar("_Set", contravariant=True)
_Get = TypeVar("_Get", covariant=True)


def one_line(text: str) -> str:
    return " ".join(text.split())


def plain_numbers(text: str) -> str:
    """Text with its digits, dashes and signs in ASCII. Every character keeps its position."""
    return text if text.isascii() else "".join(map(_plain, text))


def _plain(character: str) -> str:
    kind = unicodedata.category(character)
    if kind == "Nd":
        return str(int(character))
    if kind == "Pd" or character in "−⁃˗➖ーｰ":  # The last two are a Japanese keyboard's minus key.
        return "-"
    if kind == "Cf":  # Right-to-left keyboards put invisible marks around a sign.
        return " "
    narrow = unicodedata.normalize("NFKC", character)
    return narrow if len(narrow) == 1 and not narrow.isdecimal() else character


class NumberBox(forms.widgets.Input):
    """A browser's own number box would throw away a dash or a digit that it does not know."""

    input_type = "text"
    template_name = "django/forms/widgets/text.html"


class WholeNumber(forms.IntegerField):
    """A whole number, whatever keyboard it was typed on."""

    widget = NumberBox

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str):
            value = re.sub(r"^([-+])\s+", r"\1", plain_numbers(value).strip())
        return super().to_python(value)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        if not isinstance(widget, NumberBox):
            return {}
        # An iPhone's numeric pad has no minus.
        is_signed = self.min_value is None or self.min_value < 0
        return {"inputmode": "text" if is_signed else "numeric", "autocomplete": "off"}


class LineInput(forms.CharField):
    """One line of text, whatever spaces and line breaks it was typed or pasted with."""

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class TextInput(forms.CharField):
    """Several lines of text. Browsers and Windows end each with two characters; we keep one."""

    def to_python(self, value: Any) -> str:
        return "\n".join((super().to_python(value) or "").splitlines())


class Line(models.CharField[str, str]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"max_length": limits.NAME_LENGTH, **kwargs})

    def formfield(self, *args: Any, **kwargs: Any) -> forms.Field | None:
        return super().formfield(*args, **{"form_class": LineInput, **kwargs})


class Text(models.TextField[str, str]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"max_length": limits.TEXT_LENGTH, "blank": True, **kwargs})

    def formfield(self, *args: Any, **kwargs: Any) -> forms.Field | None:
        widget = forms.Textarea({"rows": 3})
        return super().formfield(*args, **{"form_class": TextInput, "widget": widget, **kwargs})


def options(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


class Number(models.IntegerField[_Set, _Get]):
    """A whole number whose range the form and a CHECK in the database both enforce."""

    def __init__(self, *args: Any, low: int, high: int, **kwargs: Any) -> None:
        self.low, self.high = low, high
        bounds = [MinValueValidator(low), MaxValueValidator(high)]
        super().__init__(*args, **{**kwargs, "validators": bounds})

    def deconstruct(self) -> tuple[str, str, Any, dict[str, Any]]:
        name, path, args, kwargs = super().deconstruct()
        del kwargs["validators"]
        return name, path, args, {**kwargs, "low": self.low, "high": self.high}

    def formfield(self, *args: Any, **kwargs: Any) -> forms.Field | None:
        if not self.choices:
            bounds = {"min_value": self.low, "max_value": self.high}
            kwargs = {"form_class": WholeNumber, **bounds, **kwargs}
        return super().formfield(*args, **kwargs)

    def db_check(self, connection: Any) -> str:
        return f"{connection.ops.quote_name(self.column)} BETWEEN {self.low} AND {self.high}"
