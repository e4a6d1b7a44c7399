"""The few numbers that make an NPC."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar

from django import forms

from sheets import limits
from sheets.games.parts import Document
from sheets.models import Character
from sheets.models.fields import LineInput

C = TypeVar("C", bound=Character)
Settle = Callable[[Any, Any, str, Any], None]


class NpcForm(forms.Form, Generic[C]):
    """An NPC is an ordinary sheet with a `flat_rating`, which stands in for its separate ones."""

    name = LineInput(max_length=limits.NAME_LENGTH)

    full_sheet_hint: ClassVar[str]

    def document(self) -> Document:
        """A sheet for `apply` to put the numbers on."""
        raise NotImplementedError

    def apply(self, npc: C, settle: Settle) -> None:
        """Put the numbers on a sheet. `settle` is the game's, which may refuse one."""
        raise NotImplementedError

    @classmethod
    def numbers_of(cls, npc: C) -> dict[str, Any]:
        raise NotImplementedError

    @property
    def stats(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "name"]
