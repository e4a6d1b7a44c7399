import pytest

from engine.qwixalted import prices
from engine.qwixalted.exalts import KINDS


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_a_trait_costs_its_new_rating_and_a_charm_one_and_a_lunar_pays_double(kind):
    traits = [prices.of_trait(kind, rating) for rating in range(2, 7)]
    expected = ([4, 6, 8, 10, 12], 2) if kind.name == "Lunar" else ([2, 3, 4, 5, 6], 1)
    assert (traits, prices.of_charm(kind)) == expected
