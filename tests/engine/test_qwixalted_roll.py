import pytest

from engine.plan import Die, Term, Verdict
from engine.qwixalted.roll import PoolPlan

RAIN, STUNT, WOUNDS = Term("Rain", 1), Term("Stunt", 2), Term("Wounds", 1)
STORM = (Term("Gale", 4), Term("Darkness", 3))


def plan(rating, **terms):
    return PoolPlan(Term("Zenith", rating), **terms)


def outcome_of(*faces, **terms):
    return plan(len(faces), **terms).resolve(faces)


def test_a_roll_with_no_complications_throws_the_traits_rating():
    assert (plan(4).dice, plan(4).difficulty, plan(4).limits) == (4, 0, ())


def test_bonuses_add_dice_while_complications_and_penalties_take_them():
    assert (
        plan(4, bonuses=(Term("Charm", 3),), complications=(RAIN,), penalties=(WOUNDS,)).dice == 5
    )


def test_a_complication_takes_as_many_dice_as_it_weighs():
    assert plan(6, complications=(Term("Gale", 3), RAIN)).dice == 2


def test_a_sixth_complication_takes_no_further_die():
    five, six = (plan(6, bonuses=(STUNT,), complications=(RAIN,) * count) for count in (5, 6))
    assert (five.dice, five.limits) == (3, ())
    assert (six.dice, six.limits) == (3, ("Difficulty capped at 5",))


def test_penalties_are_outside_the_cap():
    penalties = (Term("Defence", 3), Term("Soak", 4))
    roll = plan(6, bonuses=(Term("Charm", 9),), complications=STORM, penalties=penalties)
    assert (roll.difficulty, roll.dice) == (5, 3)


def test_bonus_dice_have_no_cap():
    assert plan(6, bonuses=(STUNT,) * 100).dice == 206


def test_a_pool_never_falls_under_one_die():
    roll = plan(2, complications=STORM, penalties=(WOUNDS,))
    assert (roll.dice, roll.limits) == (1, ("Difficulty capped at 5", "One-die minimum"))


def test_the_minimum_is_mentioned_only_when_it_raises_the_pool():
    assert plan(2, complications=(RAIN,)).limits == ()
    assert plan(1, complications=(RAIN,)).limits == ("One-die minimum",)


def test_bonus_dice_fill_the_hole_before_the_minimum_applies():
    assert plan(1, bonuses=(STUNT,), complications=(Term("Gale", 4),)).dice == 1


@pytest.mark.parametrize(
    "die",
    [
        Die(1, 0, "no success"),
        Die(2, 0, "no success"),
        Die(3, 0, "no success"),
        Die(4, 1, "one success"),
        Die(5, 1, "one success"),
        Die(6, 2, "two successes"),
    ],
)
def test_a_die_shows_its_face_and_what_it_counts_as(die):
    assert outcome_of(die.face).dice == (die,)


@pytest.mark.parametrize(
    ("faces", "total", "verdict", "tally"),
    [
        ((1, 2, 3), 0, Verdict.FAILURE, "No successes"),
        ((4, 2, 3), 1, Verdict.SUCCESS, "1 success"),
        ((6, 5, 4), 4, Verdict.SUCCESS, "4 successes"),
        ((6, 6, 4), 5, Verdict.EXCEPTIONAL, "5 successes"),
        ((6, 6, 6), 6, Verdict.EXCEPTIONAL, "6 successes"),
    ],
)
def test_one_success_does_the_task_and_five_are_exceptional(faces, total, verdict, tally):
    outcome = outcome_of(*faces)
    assert (outcome.total, outcome.verdict, outcome.tally) == (total, verdict, tally)


def test_ones_cancel_nothing_and_sixes_are_not_rerolled():
    outcome = outcome_of(1, 6, 1, 1)
    assert outcome.total == 2
    assert [die.face for die in outcome.dice] == [6, 1, 1, 1]


def test_only_an_exceptional_success_brings_an_extra_benefit():
    assert outcome_of(6, 6, 4).remark == "Brings an extra benefit"
    assert outcome_of(6, 6, 3).remark == ""


def test_in_combat_an_exceptional_success_keeps_its_label_and_loses_its_benefit():
    outcome = outcome_of(6, 6, 4, in_combat=True)
    assert (outcome.verdict, outcome.remark) == (Verdict.EXCEPTIONAL, "")


@pytest.mark.parametrize(
    ("roll", "arithmetic"),
    [
        (plan(1), "Zenith 1 = 1 die"),
        (
            plan(5, bonuses=(STUNT,), complications=(RAIN,), penalties=(WOUNDS,)),
            "Zenith 5 + Stunt 2 − Rain 1 − Wounds 1 = 5 dice",
        ),
        (
            plan(6, bonuses=(STUNT,), complications=STORM),
            "Zenith 6 + Stunt 2 − Difficulty 5 (Gale 4, Darkness 3) = 3 dice",
        ),
        (
            plan(1, complications=(RAIN,), penalties=(WOUNDS,)),
            "Zenith 1 − Rain 1 − Wounds 1 = −1 → 1 die",
        ),
    ],
)
def test_the_arithmetic_names_every_die_given_and_taken(roll, arithmetic):
    assert roll.arithmetic == arithmetic


def test_a_roll_keeps_what_was_taken_as_negative_terms():
    roll = plan(5, bonuses=(STUNT,), complications=(RAIN,), penalties=(WOUNDS,))
    assert roll.terms == (Term("Zenith", 5), STUNT, Term("Rain", -1), Term("Wounds", -1))


@pytest.mark.parametrize(
    ("faces", "reason"), [((), "2 dice, not 0"), ((4, 4, 4), "2 dice, not 3"), ((4, 7), "1 to 6")]
)
def test_a_throw_that_is_not_the_pool_is_refused(faces, reason):
    with pytest.raises(ValueError, match=reason):
        plan(2).resolve(faces)
