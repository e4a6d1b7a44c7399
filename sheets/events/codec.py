"""Between typed payloads and rows. No other code touches the `details` of an event or a prompt.

A row's `kind` is its class's name in snake case, so renaming a class or a field needs a migration.
"""

import re
from fractions import Fraction
from typing import Any, TypeVar, get_args

from cattrs.preconf.json import make_converter
from cattrs.strategies import configure_tagged_union
from django.db.models import Q
from django.db.models.fields.json import KT

from engine.plan import Verdict
from sheets.events.kinds import Amended, Payload, Revealed, Undone, Unlogged
from sheets.events.prompts import Question
from sheets.events.rolls import AnyPlan, Fallen, InitiativeRoll, Roll
from sheets.models import Event, Prompt, batch

T = TypeVar("T")


def kind_of(cls: type) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", cls.__name__).lower()


def _code_of(verdict: Verdict) -> str:
    return verdict.name.lower()


_converter = make_converter()
_converter.register_unstructure_hook(Fraction, str)
_converter.register_structure_hook(Fraction, lambda text, _: Fraction(text))
_converter.register_unstructure_hook(Verdict, _code_of)
_converter.register_structure_hook(Verdict, lambda code, _: Verdict[code.upper()])
for _union in (AnyPlan, *(cls.__annotations__["entry"] for cls in (Revealed, Amended, Undone))):
    configure_tagged_union(_union, _converter, tag_generator=kind_of, tag_name="kind")

_EVENTS = {kind_of(cls): cls for cls in get_args(Payload)}
_PROMPTS = {kind_of(cls): cls for cls in get_args(Question)}
_KINDS = {cls: kind for kind, cls in (_EVENTS | _PROMPTS).items()}


def store(row: Event | Prompt, payload: Payload | Question) -> None:
    """Put a payload in a row's `kind` and `details`. The caller saves the row."""
    row.kind, row.details = _KINDS[type(payload)], _converter.unstructure(payload)
    row.decoded = payload
    if isinstance(row, Event):
        row.luck = payload.luck if isinstance(payload, Roll) else None


def replace(row: Event | Prompt, payload: Payload | Question) -> None:
    """Give a saved row another payload."""
    store(row, payload)
    batch.change(row, "kind", "details", *["luck"] * isinstance(row, Event))


def payload_of(event: Event) -> Payload:
    payload: Payload = _decode(event, _EVENTS)
    return payload


def question_of(prompt: Prompt) -> Question:
    question: Question = _decode(prompt, _PROMPTS)
    return question


def read_as(cls: type[T], row: Event | Prompt) -> T:
    """The payload of a row whose kind the caller knows."""
    payload = payload_of(row) if isinstance(row, Event) else question_of(row)
    if not isinstance(payload, cls):
        raise TypeError(f"{row} is not a {cls.__name__}.")
    return payload


def _decode(row: Event | Prompt, classes: dict[str, Any]) -> Any:
    if row.decoded is None:
        row.decoded = _converter.structure(row.details, classes[row.kind])
    return row.decoded


def of_kind(*classes: type) -> Q:
    """A filter for events or prompts. Given one class, it can use that kind's partial index."""
    kinds = [_KINDS[cls] for cls in classes]
    return Q(kind=kinds[0]) if len(kinds) == 1 else Q(kind__in=kinds)


IS_LOGGED = ~of_kind(*get_args(Unlogged))
LEAVES_A_TRACE = of_kind(Roll) & (Q(details__unseen=False) | ~Q(details__has_key="unseen"))
"""The entries that say "A secret roll was made" to someone who may see nothing of them."""

# For counting rolls in the database.
THROWN_BY_SERVER = of_kind(Roll, InitiativeRoll) & Q(details__by_hand=False)
ROLL_FACES = KT("details__faces")
ROLL_CHANCE = KT("details__chance")
ROLL_VERDICT = KT("details__verdict")
VERDICTS = {_code_of(verdict): verdict for verdict in Verdict}

FELLED_SOMEONE = Q(details__fell=Fallen.DOWN.value) | Q(details__fell=Fallen.UNCONSCIOUS.value)
