"""The form and figures that each game supplies for its odds page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms

from engine.plan import Plan

Figures = Mapping[str, Any]
"""Numbers for one of the game's own templates."""


class Pick(forms.TypedChoiceField):
    """A choice among a few integers, shown as radio buttons unless given another widget."""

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
    """The form for trying out a roll on the odds page, without a character."""

    @classmethod
    def opening(cls) -> dict[str, Any]:
        """Each field's initial value, which is the roll that the page opens with."""
        return {name: field.initial for name, field in cls.base_fields.items()}

    def plan(self) -> Plan:
        """The roll that these choices make. The form must be valid."""
        raise NotImplementedError

    def figures(self) -> Figures:
        """The context for `<game>/trial.html`, which shows that roll's odds."""
        raise NotImplementedError


@dataclass(frozen=True)
class OddsPage:
    """One game's odds page."""

    trial_form: type[TrialForm]
    figures: Callable[[], Figures]
    """Returns the context for `<game>/how_to_play.html` and `<game>/odds.html`."""
