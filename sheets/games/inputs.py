"""Form fields and widgets that both games' sheets use."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from engine.names import name_key
from sheets.models.fields import WholeNumber, options, plain_numbers


def bare(name: str) -> str:
    """One of the games' or the files' own words, in which hyphens do not count either."""
    return re.sub(r"[_-]", "", name_key(plain_numbers(name)))


def spelled_as_in(known: Iterable[str], typed: Any) -> Any:
    """The known name that was meant, or else `typed`."""
    meant = bare(str(typed))
    return next((name for name in known if bare(name) == meant), typed)


class Choice(forms.ChoiceField):
    """One of a few names."""

    def __init__(self, names: Iterable[str], **kwargs: Any) -> None:
        self.names = tuple(names)
        message = f"“%(value)s” is not one of {', '.join(self.names)}."
        super().__init__(
            choices=options(self.names), error_messages={"invalid_choice": message}, **kwargs
        )

    def to_python(self, value: Any) -> Any:
        return spelled_as_in(self.names, super().to_python(value))


class Names(forms.Field):
    """Some of a few names, as a list or as text such as "Stealth, Dodge and Larceny"."""

    separator = re.compile(r"[,;/&+，、،\n]|\b(?:and|or)\b", re.IGNORECASE)

    def __init__(self, names: Iterable[str], **kwargs: Any) -> None:
        self.choice = Choice(names)
        super().__init__(required=False, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[str]:
        typed = value if isinstance(value, list) else self.separator.split(str(value or ""))
        return sorted({self.choice.clean(str(name)) for name in typed if str(name).strip()})


class Stat(WholeNumber):
    """A number that may be left out, and then takes its default."""

    def __init__(self, initial: int, low: int, high: int, **kwargs: Any) -> None:
        super().__init__(initial=initial, min_value=low, max_value=high, required=False, **kwargs)

    def to_python(self, value: Any) -> Any:
        number = super().to_python(value)
        return self.initial if number is None else number


class Tick(forms.CheckboxInput):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return data.get(name)


class YesOrNo(forms.Field):
    """Unlike Django's own, it does not take "no" for yes."""

    widget = Tick

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> bool:
        word = bare(str(value or "no"))
        if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
            raise forms.ValidationError(f"“{value}” must be true or false.")
        return word in ("true", "yes", "on", "1")


class Dots(forms.RadioSelect):
    """A rating, set by tapping its dot."""

    template_name = "widgets/dots.html"

    def __init__(self, low: int, high: int) -> None:
        super().__init__(choices=[(n, str(n)) for n in range(low, high + 1)])


class Suggesting(forms.TextInput):
    """Free text, with suggestions. Each may bring an answer for the field named by `brings`."""

    template_name = "widgets/suggesting.html"

    def __init__(self, suggestions: Iterable[str] | Mapping[str, str], brings: str = "") -> None:
        super().__init__({"data-brings": brings} if brings else None)
        answers = suggestions if isinstance(suggestions, Mapping) else {}
        self.suggestions = tuple((name, answers.get(name, "")) for name in suggestions)

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        attrs = {**(attrs or {}), "list": f"{(attrs or {}).get('id')}-list", "autocomplete": "off"}
        return {**super().get_context(name, value, attrs), "suggestions": self.suggestions}
