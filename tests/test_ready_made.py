import pytest

from engine.qwixalted.exalts import KINDS
from engine.xceptional.heroes import ABILITIES, CLASSES, COMBAT_RANKS
from sheets.games.documents import read_document
from sheets.games.ready_made import ready_made
from sheets.games.registry import GAMES

EXALTS, HEROES = ready_made("qwixalted"), ready_made("xceptional")
EVERYONE = [(slug, name) for slug in GAMES for name in ready_made(slug)]
WEAPON_PRESETS = {(0, 0, 0), (1, -1, 0), (2, -1, -1)}
"""Damage, initiative and defence: unarmed, light and heavy."""


@pytest.mark.django_db  # Django asks the database to evaluate check constraints.
@pytest.mark.parametrize(("slug", "name"), EVERYONE)
def test_a_ready_made_character_is_a_whole_sheet_that_follows_the_starting_rules(slug, name):
    game = GAMES[slug]
    sheet = read_document(game, ready_made(slug)[name])
    assert sheet.unknown == []
    assert game.hints(sheet.character, sheet.entries) == []
    assert 0 < len(sheet.character.concept) < 90


def test_there_is_one_exalt_of_each_kind_with_the_solar_first():
    kinds = [exalt["kind"] for exalt in EXALTS.values()]
    assert kinds == ["Solar", "Lunar", "Dragon-Blooded", "Sidereal", "Abyssal"]


def test_five_heroes_cover_every_class():
    assert len(HEROES) == 5
    assert {hero["hero_class"] for hero in HEROES.values()} == set(CLASSES)


@pytest.mark.parametrize("exalt", EXALTS.values(), ids=EXALTS)
def test_an_exalt_has_the_traits_and_a_caste_of_their_kind(exalt):
    kind = KINDS[exalt["kind"]]
    assert {trait["name"]: tuple(trait["abilities"]) for trait in exalt["traits"]} == kind.traits
    assert exalt["caste"] in kind.castes


@pytest.mark.parametrize("exalt", EXALTS.values(), ids=EXALTS)
def test_an_exalt_comes_with_charms_and_a_weapon_in_hand(exalt):
    assert len(exalt["charms"]) >= 2
    assert all(len(charm["name"]) <= 18 and 1 <= charm["dice"] <= 3 for charm in exalt["charms"])
    [weapon] = [weapon for weapon in exalt["weapons"] if weapon["in_hand"]]
    assert (weapon["damage"], weapon["initiative"], weapon["defence"]) in WEAPON_PRESETS


@pytest.mark.parametrize("hero", HEROES.values(), ids=HEROES)
def test_a_hero_has_two_xceptions_and_a_sheet_in_the_usual_order(hero):
    assert len(hero["xceptions"]) == 2
    assert tuple(score["name"] for score in hero["abilities"]) == ABILITIES
    assert [(rank["name"], rank["ability"]) for rank in hero["combat"]] == [*COMBAT_RANKS.items()]
