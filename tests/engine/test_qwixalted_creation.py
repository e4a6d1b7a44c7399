from itertools import permutations

import pytest

from engine.qwixalted.creation import departures, starting_ratings
from engine.qwixalted.exalts import KINDS

TRAITS = ("Dawn", "Zenith", "Twilight", "Night", "Eclipse")


def hints(kind, ratings, favoured, caste="Dawn"):
    return departures(KINDS[kind], caste, dict(zip(TRAITS, ratings, strict=True)), favoured)


def test_a_solar_spreads_five_to_one_and_two_favoured_traits_start_higher():
    order = ("Night", "Dawn", "Eclipse", "Zenith", "Twilight")
    ratings = starting_ratings(KINDS["Solar"], order, {"Night", "Twilight"})
    assert ratings == {"Night": 6, "Dawn": 4, "Eclipse": 3, "Zenith": 2, "Twilight": 2}


def test_a_lunar_spreads_five_three_one():
    order = ("No Moon", "Full Moon", "Changing Moon")
    ratings = starting_ratings(KINDS["Lunar"], order, {"Full Moon"})
    assert ratings == {"No Moon": 5, "Full Moon": 4, "Changing Moon": 1}


def test_exalts_favour_two_traits_lunars_and_god_blooded_one_and_mortals_none():
    assert {name: kind.favoured for name, kind in KINDS.items()} == {
        "Solar": 2,
        "Abyssal": 2,
        "Dragon-Blooded": 2,
        "Sidereal": 2,
        "Lunar": 1,
        "God-Blooded": 1,
        "Heroic Mortal": 0,
    }


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_the_spread_may_be_dealt_in_any_order_without_a_hint(kind):
    traits = list(kind.traits)
    favoured = traits[: kind.favoured]
    for order in permutations(traits):
        assert departures(kind, traits[0], starting_ratings(kind, order, favoured), favoured) == []


@pytest.mark.parametrize(
    ("kind", "ratings", "favoured", "wanted"),
    [
        ("Solar", (6, 4, 3, 2, 1), ["Dawn"], "the caste’s Trait and one other"),
        ("God-Blooded", (6, 5, 3, 2, 1), ["Dawn", "Zenith"], "only the caste’s Trait"),
        ("Heroic Mortal", (5, 4, 3, 2, 2), ["Eclipse"], "no Trait"),
    ],
)
def test_favouring_too_few_or_too_many_traits_draws_a_hint(kind, ratings, favoured, wanted):
    assert hints(kind, ratings, favoured) == [f"A new {kind} favours {wanted}."]


def test_passing_over_the_castes_trait_draws_a_hint():
    found = hints("Solar", (6, 5, 3, 2, 1), ["Dawn", "Zenith"], caste="Night")
    assert found == ["The caste’s Trait, Night, is favoured."]


def test_another_spread_draws_a_hint_that_shows_both():
    assert hints("Solar", (6, 6, 3, 2, 1), ["Dawn", "Zenith"]) == [
        "A new Solar spreads 5/4/3/2/1, before the +1 for being favoured. This sheet has 5/5/3/2/1."
    ]


def test_a_heroic_mortal_never_reaches_six():
    assert hints("Heroic Mortal", (6, 4, 3, 2, 1), [], caste="") == [
        "A new Heroic Mortal spreads 5/4/3/2/1. This sheet has 6/4/3/2/1.",
        "A Heroic Mortal never passes 5.",
    ]
