import pytest
from django.db import IntegrityError

from sheets.models import AbilityScore, Exalt, Skill, Trait
from tests.cast import text
from tests.entries import arithmetic, roll_in


def test_a_roll_shows_its_faces_their_worth_the_verdict_and_every_term(qwixalted, dice):
    qwixalted.gm.complicate("Rain")
    qwixalted.ana.chip("stunt", "stunt")
    dice(6, 1, 4, 6, 2, 3, 1)
    response = qwixalted.ana.post("roll", qwixalted.ana.character_id, skill="Melee")
    assert "Exceptional success" in text(response)
    assert "5 successes Dawn 6 + Stunt 2 − Rain 1 = 7 dice" in text(response)
    assert response.text.count('aria-label="Die showing 6, two successes"') == 2
    assert "Dawn 6 + Stunt 2 − Rain 1 = 7 dice" in qwixalted.ben.log()


def test_a_six_is_an_automatic_success_in_xceptional(xceptional, dice):
    dice(6, 5)
    assert xceptional.ana.odds("Strike") == "target 12, 83%"
    xceptional.ana.roll("Strike")
    assert "Success 0 × 5 = 0, automatic Rage 4 × Rank 3 = target 12" in xceptional.gm.log()


def test_a_qwixalted_sheet_has_all_25_abilities_under_its_own_kind_of_trait(qwixalted):
    assert len(qwixalted.ana.buttons()) == len(qwixalted.ben.buttons()) == 25
    assert arithmetic(qwixalted.ana.roll("Survival")).startswith("Zenith")
    assert arithmetic(qwixalted.ben.roll("Survival")).startswith("No Moon")


def test_nothing_that_a_browser_sends_changes_the_dice(qwixalted, dice):
    roll = qwixalted.ana.roll("Melee", faces="", dice="20", pool="20", seed="1", total="9")
    assert roll_in(roll).faces == (1,) * 6


def test_a_repeated_tap_returns_the_first_roll(cast):
    tap = {"skill": cast.ana.key(), "tap": "the-same-tap"}
    first, second = (cast.ana.do("roll", cast.ana.character_id, **tap) for _ in range(2))
    assert first.text == second.text
    assert cast.events(kind="roll").count() == 1


def test_a_repeated_tap_on_a_chip_adds_one_die(qwixalted):
    for _ in range(2):
        qwixalted.ana.do("chips", qwixalted.ana.character_id, chip="charm", tap="the-same-tap")
    assert qwixalted.ana.odds("Melee").startswith("7 dice")


def test_chips_add_a_die_a_tap_and_clear_after_the_roll(qwixalted):
    ana = qwixalted.ana
    ana.chip("charm", "charm", "help")
    assert ana.odds("Melee").startswith("9 dice")
    assert arithmetic(ana.roll("Melee")) == "Dawn 6 + Charm 2 + Help 1 = 9 dice"
    assert ana.odds("Melee") == "6 dice, 98%, exceptional 38%"


def test_a_stunt_cycles_from_one_to_three_and_off(qwixalted):
    pools = []
    for _ in range(4):
        qwixalted.ana.chip("stunt")
        pools.append(qwixalted.ana.odds("Melee")[0])
    assert pools == ["7", "8", "9", "6"]


def test_a_spoken_difficulty_shares_the_gms_cap_and_is_logged_as_the_players(qwixalted):
    qwixalted.gm.complicate("Storm", weight=4)
    qwixalted.ana.chip("difficulty", "difficulty")
    roll = roll_in(qwixalted.ana.roll("Melee")).plan
    assert roll.arithmetic == "Dawn 6 − Difficulty 5 (Storm 4, Ana’s Difficulty 2) = 1 die"
    assert roll.limits == ("Difficulty capped at 5",)


def test_a_spoken_shift_shares_the_gms_cap_and_replaces_the_other_shift(xceptional):
    xceptional.gm.complicate("Smoke")
    xceptional.ana.chip("up", "down")
    roll = roll_in(xceptional.ana.roll("Strike")).plan
    assert roll.arithmetic.startswith("Rank 3 − Smoke 1 − Ana’s Shift down 1 → Rank 2;")
    assert roll.limits == ("Rank shift capped at −1",)


def test_the_wound_penalty_comes_off_every_pool_outside_the_cap(qwixalted):
    Exalt.objects.filter(pk=qwixalted.ana.character_id).update(wound_penalty=2)
    qwixalted.gm.complicate("Storm", weight=5)
    qwixalted.ana.chip("stunt", "stunt", "stunt")
    assert (
        arithmetic(qwixalted.ana.roll("Melee")) == "Dawn 6 + Stunt 3 − Storm 5 − Wounds 2 = 2 dice"
    )


def test_targets_use_the_current_score(xceptional):
    xceptional.ana.character.scores.filter(name="Rage").update(current=2)
    assert xceptional.ana.odds("Strike") == "target 6, 64%"
    assert xceptional.ana.odds("Unskilled Rage") == "target 1, 33%"


def test_focus_is_barred_only_when_the_sheet_has_it_unskilled(xceptional):
    ana = xceptional.ana
    focus = ana.character.skills.get(name="Focus")
    xceptional.gm.complicate("Clarity", effect="advantage")
    assert ana.post("roll", ana.character_id, skill=focus.pk).status_code == 409
    ana.edit("combat", focus, "rank", 1)
    xceptional.gm.complicate("Noise")
    xceptional.gm.complicate("More noise")
    assert "→ Unskilled" in arithmetic(ana.roll("Focus"))


def test_an_unconscious_hero_cannot_roll(xceptional):
    ana, key = xceptional.ana, xceptional.ana.key("Strike")
    ana.character.scores.filter(name="Grace").update(current=0)
    assert ana.buttons() == {}
    assert "unconscious" in ana.post("roll", ana.character_id, skill=key).text


def test_a_stored_roll_outlives_changes_to_the_sheet(qwixalted):
    ana = qwixalted.ana
    ana.roll("Melee")
    before = ana.log()
    ana.edit("traits", ana.character.traits.get(name="Dawn"), "rating", 1)
    ana.edit("basics", ana.character, "name", "Someone else")
    assert ana.log().endswith(before)


@pytest.mark.parametrize(
    ("game", "model", "values"),
    [
        ("qwixalted", Trait, {"rating": 7}),
        ("qwixalted", Trait, {"rating": 0}),
        ("xceptional", AbilityScore, {"full": 5}),
        ("xceptional", AbilityScore, {"full": 2, "current": 3}),
        ("xceptional", Skill, {"rank": 5}),
        ("xceptional", Skill, {"rank": -1}),
    ],
)
def test_the_database_refuses_a_rating_outside_the_games_range(request, game, model, values):
    request.getfixturevalue(game)
    with pytest.raises(IntegrityError):
        model.objects.update(**values)
