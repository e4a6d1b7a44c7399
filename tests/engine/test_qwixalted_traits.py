import pytest

from engine.qwixalted.exalts import ABILITIES, KINDS

GROUPINGS = {
    "Solar": {
        "Dawn": "Archery, Martial Arts, Melee, Thrown, War",
        "Zenith": "Integrity, Performance, Presence, Resistance, Survival",
        "Twilight": "Craft, Investigation, Lore, Medicine, Occult",
        "Night": "Athletics, Awareness, Dodge, Larceny, Stealth",
        "Eclipse": "Bureaucracy, Linguistics, Ride, Sail, Socialize",
    },
    "Dragon-Blooded": {
        "Air": "Linguistics, Lore, Occult, Stealth, Thrown",
        "Earth": "Awareness, Craft, Integrity, Resistance, War",
        "Fire": "Athletics, Dodge, Melee, Presence, Socialize",
        "Water": "Bureaucracy, Investigation, Larceny, Martial Arts, Sail",
        "Wood": "Archery, Medicine, Performance, Ride, Survival",
    },
    "Sidereal": {
        "Journeys": "Resistance, Ride, Sail, Survival, Thrown",
        "Serenity": "Craft, Dodge, Linguistics, Performance, Socialize",
        "Battles": "Archery, Athletics, Melee, Presence, War",
        "Secrets": "Investigation, Larceny, Lore, Occult, Stealth",
        "Endings": "Awareness, Bureaucracy, Integrity, Martial Arts, Medicine",
    },
    "Lunar": {
        "Full Moon": "Archery, Athletics, Dodge, Martial Arts, Melee, Resistance, Thrown, War",
        "Changing Moon": (
            "Larceny, Linguistics, Performance, Presence, Ride, Sail, Socialize, Stealth"
        ),
        "No Moon": (
            "Awareness, Bureaucracy, Craft, Integrity, Investigation, Lore, Medicine, "
            "Occult, Survival"
        ),
    },
}


def grouping_of(kind):
    return {trait: ", ".join(abilities) for trait, abilities in KINDS[kind].traits.items()}


@pytest.mark.parametrize("kind", GROUPINGS)
def test_each_kind_of_exalt_groups_the_abilities_its_own_way(kind):
    assert grouping_of(kind) == GROUPINGS[kind]


def test_abyssals_have_the_solar_groups_under_other_names():
    names = ("Dusk", "Midnight", "Daybreak", "Day", "Moonshadow")
    assert grouping_of("Abyssal") == dict(zip(names, GROUPINGS["Solar"].values(), strict=True))


@pytest.mark.parametrize("kind", ["God-Blooded", "Heroic Mortal"])
def test_those_who_are_not_exalts_use_the_solar_grouping(kind):
    assert grouping_of(kind) == GROUPINGS["Solar"]


@pytest.mark.parametrize("kind", KINDS)
def test_each_of_the_25_abilities_sits_under_exactly_one_trait(kind):
    placed = sorted(ability for group in KINDS[kind].traits.values() for ability in group)
    assert placed == list(ABILITIES)
    assert len(set(placed)) == 25


@pytest.mark.parametrize(
    ("kind", "trait"), [("Solar", "Zenith"), ("Lunar", "No Moon"), ("Dragon-Blooded", "Wood")]
)
def test_survival_sits_where_the_author_puts_it(kind, trait):
    assert "Survival" in KINDS[kind].traits[trait]


def test_a_caste_is_named_for_a_trait_and_a_heroic_mortal_has_none():
    assert KINDS["Lunar"].castes == ("Full Moon", "Changing Moon", "No Moon")
    assert KINDS["Heroic Mortal"].castes == ()
