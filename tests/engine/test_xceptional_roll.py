import pytest

from engine.plan import Die, Term
from engine.xceptional.ranks import Rank
from engine.xceptional.roll import TargetPlan, succeeds

SMOKE, CROWD = Term("Smoke", -1), Term("Crowd", -1)
COVER, SURPRISE = Term("Cover", 1), Term("Surprise", 1)


def plan(rank, *shifts, score=3):
    return TargetPlan(Term("Grace", score), rank, shifts)


def test_a_six_shows_its_face_and_counts_as_zero():
    assert plan(Rank.TWO).resolve((6, 4)).dice == (
        Die(6, 0, "counts as 0"),
        Die(4, 4, "counts as 4"),
    )


def test_a_zero_succeeds_and_a_25_fails_whatever_the_target():
    assert succeeds(0, target=-1)
    assert not succeeds(25, target=25)


@pytest.mark.parametrize(
    ("rank", "down", "up"),
    [
        (Rank.UNSKILLED, Rank.WEAK, Rank.ONE),
        (Rank.ONE, Rank.UNSKILLED, Rank.TWO),
        (Rank.TWO, Rank.ONE, Rank.THREE),
        (Rank.THREE, Rank.TWO, Rank.FOUR),
        (Rank.FOUR, Rank.THREE, Rank.FIVE),
    ],
)
def test_a_shift_moves_the_rank_one_row(rank, down, up):
    assert plan(rank, SMOKE).shifted_rank is down
    assert plan(rank, COVER).shifted_rank is up


@pytest.mark.parametrize(
    ("shifts", "aim", "notice"),
    [
        ((SMOKE, CROWD), 3, "Rank shift capped at −1"),
        ((COVER, SURPRISE), 9, "Rank shift capped at +1"),
    ],
)
def test_a_second_shift_moves_no_further_and_the_roll_says_so(shifts, aim, notice):
    capped = plan(Rank.TWO, *shifts)
    assert (capped.target, capped.limits) == (aim, (notice,))


def test_an_advantage_cancels_a_complication():
    level = plan(Rank.TWO, SMOKE, COVER)
    assert (level.rank_shift, level.target, level.limits) == (0, 6, ())


def test_shifts_are_added_up_before_the_limit_applies():
    outweighed = plan(Rank.TWO, SMOKE, CROWD, COVER)
    assert (outweighed.rank_shift, outweighed.limits) == (-1, ())


@pytest.mark.parametrize(
    ("roll", "arithmetic"),
    [
        (plan(Rank.TWO), "Grace 3 × Rank 2 = target 6"),
        (plan(Rank.UNSKILLED), "Grace 3 − Unskilled 1 = target 2"),
        (plan(Rank.FOUR, COVER), "Rank 4 + Cover 1 → Rank 5; Grace 3 × Rank 5 = target 15"),
        (
            plan(Rank.TWO, SMOKE, CROWD),
            "Rank 2 − Smoke 1 − Crowd 1 → Rank 1; Grace 3 × Rank 1 = target 3",
        ),
        (
            plan(Rank.UNSKILLED, SMOKE, score=1),
            "Unskilled − Smoke 1 → Weak; Grace 1 − Weak 2 = target −1",
        ),
    ],
)
def test_the_arithmetic_names_every_step_to_the_target(roll, arithmetic):
    assert roll.arithmetic == arithmetic


def test_a_roll_keeps_the_sheets_rank_and_every_shift():
    assert plan(Rank.TWO, SMOKE, CROWD).terms == (Term("Grace", 3), Term("Rank", 2), SMOKE, CROWD)


@pytest.mark.parametrize(
    ("faces", "tally"),
    [((2, 3), "2 × 3 = 6, within target 6"), ((2, 4), "2 × 4 = 8, over target 6")],
)
def test_the_tally_sets_the_product_against_the_target(faces, tally):
    assert plan(Rank.TWO).resolve(faces).tally == tally


@pytest.mark.parametrize(
    ("faces", "tally"), [((6, 4), "0 × 4 = 0, automatic"), ((5, 5), "5 × 5 = 25, automatic")]
)
def test_a_zero_and_a_25_are_automatic_and_bring_nothing_more(faces, tally):
    outcome = plan(Rank.TWO).resolve(faces)
    assert (outcome.tally, outcome.remark) == (tally, "")


def test_a_single_die_is_tallied_without_a_product():
    weak = plan(Rank.UNSKILLED, SMOKE, score=1)
    assert weak.resolve((6,)).tally == "0, automatic"
    assert weak.resolve((1,)).tally == "1, only a 0 succeeds"


@pytest.mark.parametrize(
    ("faces", "reason"),
    [((3,), "2 dice, not 1"), ((1, 2, 3), "2 dice, not 3"), ((0, 3), "1 to 6"), ((3, 7), "1 to 6")],
)
def test_a_throw_that_is_not_two_six_sided_dice_is_refused(faces, reason):
    with pytest.raises(ValueError, match=reason):
        plan(Rank.TWO).resolve(faces)


def test_a_target_of_minus_one_refuses_a_second_die():
    with pytest.raises(ValueError, match="1 die, not 2"):
        plan(Rank.UNSKILLED, SMOKE, score=1).resolve((1, 6))
