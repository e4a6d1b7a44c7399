from fractions import Fraction

import pytest

from engine.chance import percent


@pytest.mark.parametrize(
    ("exact", "shown"), [("0.005", "1%"), ("0.125", "13%"), ("0.875", "88%"), ("0.985", "99%")]
)
def test_a_half_rounds_up(exact, shown):
    assert percent(Fraction(exact)) == shown


def test_a_chance_is_rounded_once_and_not_by_way_of_tenths():
    assert percent(Fraction("0.11497")) == "11%"


@pytest.mark.parametrize(
    ("exact", "shown"),
    [("1e-30", "<1%"), ("0.00499", "<1%"), ("0.99499", "99%"), ("0.995", ">99%")],
)
def test_an_uncertain_chance_never_looks_certain(exact, shown):
    assert percent(Fraction(exact)) == shown


def test_a_chance_too_near_one_for_a_float_is_still_uncertain():
    assert percent(1 - Fraction(1, 2**100)) == ">99%"


def test_only_the_impossible_and_the_certain_show_as_0_and_100():
    assert (percent(Fraction(0)), percent(Fraction(1))) == ("0%", "100%")
