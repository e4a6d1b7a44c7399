"""What a game gives its odds page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms

from engine.plan import Plan

Figures = Mapping[str, Any]
"""Numbers for one of the game's own templates."""


class Pick(forms.TypedChoiceField):
    """One of a few numbers."""

    def __init__(self, label: str, options: Mapping[int, str], initial: int, **kwargs: Any) -> None:
        first, *_, last = options.values()
        message = f"{label} runs from {first} to {last}."
        kwargs.setdefault("widget", forms.RadioSelect)
        super().__init__(
            label=label,
            choices=list(options.items()),
            coerce=int,
            initial=initial,
            error_messages={"required": message, "invalid_choice": message},
            **kwargs,
        )


def numbers(low: int, high: int) -> dict[int, str]:
    return {number: str(number) for number in range(low, high + 1)}


class TrialForm(forms.Form):
    """The choices of a roll that belongs to no character."""

    @classmethod
    def opening(cls) -> dict[str, Any]:
        return {name: field.initial for name, field in cls.base_fields.items()}

    def plan(self) -> Plan:
        """The roll that these choices make. The form must be valid."""
        raise NotImplementedError

    def figures(self) -> Figures:
        """For `<game>/trial.html`, which pictures that roll's odds."""
        raise NotImplementedError


@dataclass(frozen=True)
class OddsPage:
    trial_form: type[TrialForm]
    figures: Callable[[], Figures]
    """For `<game>/how_to_play.html` and `<game>/odds.html`."""
