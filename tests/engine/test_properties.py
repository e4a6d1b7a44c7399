"""What holds for any roll, tried on the same generated rolls every run."""

from dataclasses import replace
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.chance import percent
from engine.plan import Term, Verdict
from engine.qwixalted.roll import PoolPlan
from engine.xceptional.ranks import Rank
from engine.xceptional.roll import TargetPlan

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


def terms(name, amounts):
    return st.lists(st.builds(Term, st.just(name), amounts), max_size=6).map(tuple)


def throws(plan):
    return st.tuples(*[st.integers(1, 6)] * plan.dice)


pools = st.builds(
    PoolPlan,
    trait=st.builds(Term, st.just("Dawn"), st.integers(1, 6)),
    bonuses=terms("Charm", st.integers(1, 6)),
    complications=terms("Rain", st.integers(1, 5)),
    penalties=terms("Wounds", st.integers(1, 2)),
)
targets = st.builds(
    TargetPlan,
    ability=st.builds(Term, st.just("Rage"), st.integers(1, 4)),
    rank=st.integers(0, 4).map(Rank),
    shifts=terms("Shift", st.sampled_from((-1, 1))),
)


@seeded
@given(pools | targets)
def test_no_roll_is_hopeless_and_none_is_certain(plan):
    assert 0 < plan.chance < 1


@seeded
@given(pools)
def test_a_pool_is_the_sum_of_its_terms_unless_it_names_a_limit(plan):
    assert plan.dice >= 1
    assert (plan.dice == sum(term.amount for term in plan.terms)) == (not plan.limits)


@seeded
@given(pools)
def test_complications_never_add_dice_and_never_take_more_than_five(plan):
    assert 0 <= replace(plan, complications=()).dice - plan.dice <= 5


@seeded
@given(pools)
def test_a_bonus_die_never_worsens_either_chance(plan):
    helped = replace(plan, bonuses=(*plan.bonuses, Term("Help", 1)))
    assert helped.chance >= plan.chance
    assert helped.exceptional_chance >= plan.exceptional_chance


@seeded
@given(pools, st.data())
def test_a_pool_counts_its_fours_and_fives_once_and_its_sixes_twice(plan, draws):
    faces = draws.draw(throws(plan))
    outcome = plan.resolve(faces)
    assert outcome.total == faces.count(4) + faces.count(5) + 2 * faces.count(6)
    assert outcome == plan.resolve(faces[::-1])


@seeded
@given(targets)
def test_the_order_of_shifts_does_not_matter_and_they_move_one_row_at_most(plan):
    assert replace(plan, shifts=plan.shifts[::-1]).target == plan.target
    assert abs(plan.shifted_rank - plan.rank) <= 1


@seeded
@given(targets)
def test_a_complication_never_improves_a_heros_chance(plan):
    assert replace(plan, shifts=(*plan.shifts, Term("Smoke", -1))).chance <= plan.chance


@seeded
@given(targets, st.data())
def test_any_six_wins_a_heros_roll(plan, draws):
    faces = draws.draw(throws(plan))
    assert plan.resolve((*faces[1:], 6)).verdict is Verdict.SUCCESS


@seeded
@given(st.fractions(Fraction(1, 100), Fraction(99, 100)))
def test_a_percentage_is_within_half_a_point_of_the_exact_chance(exact):
    error = int(percent(exact).removesuffix("%")) - exact * 100
    assert -Fraction(1, 2) < error <= Fraction(1, 2)
