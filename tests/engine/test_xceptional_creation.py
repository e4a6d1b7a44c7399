from itertools import permutations

import pytest

from engine.xceptional.creation import departures, starting_combat_ranks
from engine.xceptional.heroes import CLASSES, COMBAT_RANKS

STARTING = {
    "Brawler": {"Strike": 3, "Parry": 2, "Aim": 0, "Dodge": 1, "Focus": 0, "Resist": 1},
    "Shooter": {"Strike": 0, "Parry": 1, "Aim": 3, "Dodge": 2, "Focus": 0, "Resist": 1},
    "Mentalist": {"Strike": 0, "Parry": 1, "Aim": 0, "Dodge": 1, "Focus": 3, "Resist": 2},
}
SCORES_HINT = "Sixfold suggests scores of 3/3/3, or 4/3/2 in any order."


def hints(scores=(4, 3, 2), combat=STARTING["Brawler"], skills=(1, 2, 1)):
    return departures("Brawler", scores, combat, skills)


def test_each_class_has_an_attack_and_a_rank_that_answers_it():
    assert {name: (style.attack, style.answer) for name, style in CLASSES.items()} == {
        "Brawler": ("Strike", "Parry"),
        "Shooter": ("Aim", "Dodge"),
        "Mentalist": ("Focus", "Resist"),
    }


def test_an_attack_and_its_answer_start_under_the_same_ability():
    assert COMBAT_RANKS == {
        "Strike": "Rage",
        "Parry": "Rage",
        "Aim": "Grace",
        "Dodge": "Grace",
        "Focus": "Precognition",
        "Resist": "Precognition",
    }


@pytest.mark.parametrize("hero_class", STARTING)
def test_a_class_starts_best_at_its_own_attack_and_defence(hero_class):
    assert starting_combat_ranks(hero_class) == STARTING[hero_class]


@pytest.mark.parametrize("scores", [(3, 3, 3), *permutations((4, 3, 2))])
def test_either_spread_in_any_order_draws_no_hint(scores):
    assert hints(scores) == []


def test_another_spread_draws_a_hint_that_is_plainly_sixfolds():
    assert hints(scores=(4, 4, 2)) == [SCORES_HINT]


def test_no_hero_starts_with_a_score_under_two():
    assert hints(scores=(4, 4, 1)) == ["Heroes start with no score under 2.", SCORES_HINT]


def test_another_classs_combat_ranks_draw_a_hint():
    [hint] = hints(combat=STARTING["Shooter"])
    assert "Brawler start with Strike 3, Parry 2" in hint


@pytest.mark.parametrize("skills", [(), (2, 1), (2, 2, 1), (2, 1, 1, 1)])
def test_skills_other_than_two_one_one_draw_a_hint(skills):
    assert hints(skills=skills) == ["Sixfold suggests three skills, at 2/1/1."]
