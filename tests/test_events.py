"""Every kind of payload is stored and read back whole, and has its words."""

import json
from fractions import Fraction
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.plan import Term, Verdict
from engine.qwixalted.roll import PoolPlan
from engine.xceptional.combat import InitiativePlan
from engine.xceptional.ranks import Rank
from engine.xceptional.roll import TargetPlan
from sheets.events import codec
from sheets.events.kinds import Payload, Unlogged
from sheets.events.prompts import Question
from sheets.events.redaction import Sight
from sheets.events.rolls import ArmedChip, Roll, Spent
from sheets.models import Event, Prompt
from sheets.screens.entries import LogEntry

RAIN = (Term("Rain", 1),)
ROLLS = [
    Roll(
        "Oru",
        "Melee",
        PoolPlan(Term("Dawn", 2), RAIN, RAIN),
        (6, 1),
        Verdict.SUCCESS,
        Fraction(3, 4),
    ),
    Roll(
        "Sal",
        "Aim",
        TargetPlan(Term("Grace", 1), Rank.ONE),
        (5, 5),
        Verdict.FAILURE,
        Fraction(1, 3),
    ),
    Roll(
        "Sal",
        "Initiative",
        InitiativePlan(),
        (3,),
        None,
        None,
        True,
        Spent({"up": ArmedChip(1, "Ana")}, (7,)),
    ),
]
st.register_type_strategy(Roll, st.sampled_from(ROLLS))


@pytest.mark.parametrize("kind", [*get_args(Payload), *get_args(Question)])
@settings(max_examples=5, derandomize=True, deadline=None)
@given(data=st.data())
def test_a_payload_comes_back_from_its_row_as_it_went_in(kind, data):
    payload, model = data.draw(st.from_type(kind)), Prompt if issubclass(kind, Question) else Event
    codec.store(written := model(), payload)
    row = model(kind=written.kind, details=json.loads(json.dumps(written.details)))
    assert codec.read_as(kind, row) == payload
    assert len(row.kind) <= model._meta.get_field("kind").max_length
    if model is Event:
        assert (LogEntry.of(row, Sight.ALL) is None) == issubclass(kind, Unlogged)
