from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod
from random import Random

import pytest

from engine.dice import FACES, throw
from engine.luck import UNUSUAL, FaceCounts, Successes


@pytest.mark.parametrize("won", range(11))
def test_the_likelihood_of_a_short_run_matches_enumeration(won):
    chances = [Fraction(1, 6)] * 3 + [Fraction(23, 36)] * 4 + [Fraction(31, 32)] * 3
    ways = Counter()
    for run in product((0, 1), repeat=len(chances)):
        ways[sum(run)] += prod(p if hit else 1 - p for p, hit in zip(chances, run, strict=True))
    usual = sum(chances)
    expected = float(sum(ways[n] for n in ways if abs(n - usual) >= abs(won - usual)))
    assert Successes(Counter(chances), won).likelihood == pytest.approx(expected, abs=1e-12)


def test_the_normal_curve_stays_close_to_the_exact_sum_in_a_long_run():
    exact = 2 * sum(comb(100, n) for n in range(41)) / 2**100
    assert Successes({Fraction(1, 2): 100}, 40).likelihood == pytest.approx(exact, abs=0.001)


def test_too_few_rolls_tell_nothing():
    assert FaceCounts([29, 0, 0, 0, 0, 0]).likelihood is None
    assert Successes({Fraction(1, 2): 9}, 0).likelihood is None


def test_fair_dice_are_called_unusual_about_one_time_in_twenty():
    source = Random(6)
    games = [Counter(throw(120, source)) for _ in range(2000)]
    runs = [FaceCounts([game[face] for face in FACES]) for game in games]
    assert 0.035 < sum(run.likelihood < UNUSUAL for run in runs) / len(runs) < 0.065
    in_band = sum(run.band[0] <= run.counts[0] <= run.band[1] for run in runs)
    assert 0.93 < in_band / len(runs) < 0.98
