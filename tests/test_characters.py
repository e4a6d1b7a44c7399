from random import Random

import pytest

from engine.qwixalted.exalts import KINDS
from sheets.games.documents import read_document
from sheets.games.registry import GAMES
from tests.cast import Person, text
from tests.entries import arithmetic
from tests.listening import Listener


def create(person, **answers):
    response = person.client.post(person.url("create"), {"name": "New", **answers})
    if response.status_code == 302:
        person.character_id = int(response.url.split("/")[-2])
    return response


@pytest.mark.parametrize("kind", KINDS)
def test_a_name_and_a_kind_make_a_starting_character(qwixalted, kind):
    assert "This follows the starting rules" in text(qwixalted.ana.post("create", kind=kind))
    create(qwixalted.ana, kind=kind)
    assert len(qwixalted.ana.buttons()) == 25
    assert [t.name for t in qwixalted.ana.character.traits.all()] == list(KINDS[kind].traits)


def test_the_caste_and_one_other_trait_start_one_higher(qwixalted):
    create(qwixalted.ana, kind="Dragon-Blooded", caste="Wood", favoured="Fire")
    ratings = {t.name: (t.rating, t.favoured) for t in qwixalted.ana.character.traits.all()}
    assert (ratings["Wood"], ratings["Fire"], ratings["Air"]) == ((6, True), (5, True), (3, False))


def test_a_departure_gets_a_hint_and_a_rating_out_of_range_a_refusal(xceptional):
    ana = xceptional.ana
    assert "no score under 2" in text(ana.post("create", score_Rage=1))
    assert create(ana, score_Rage=5).status_code == 422
    assert create(ana, score_Rage=1).status_code == 302


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_surprise_follows_the_starting_rules(db, game):
    names = set()
    for seed in range(30):
        form = game.creation_form(game.creation_form.surprise(Random(seed)))
        assert form.is_valid()
        new = read_document(game, form.document())
        assert game.hints(new.character, new.entries) == []
        names.add(new.character.name)
    assert len(names) > 10


def test_of_two_who_claim_a_prepared_character_the_second_is_told(cast):
    prepared = cast.gm.stock(2)
    assert "Prepared by the GM" in text(cast.ana.get("pick"))
    cast.ana.do("claim", prepared.pk)
    late = cast.ben.post("claim", prepared.pk)
    assert (late.status_code, f"Ana has just taken {prepared}" in text(late)) == (409, True)
    assert f"Switch to {prepared}" in text(cast.ana.get("sheet", cast.ana.character_id))


def test_handing_a_character_over_ends_the_old_players_stream(cast):
    listener, handed = Listener(cast.ana), cast.ana.character_id
    cast.gm.do("hand-over", handed, to=cast.ben.seat.pk)
    assert "retired or handed over" in listener.hear()
    assert [p.get("sheet", handed).status_code for p in (cast.ana, cast.ben)] == [403, 200]


def test_a_retired_characters_rolls_stay_in_the_log_and_they_can_return(cast):
    roll = cast.ana.roll()
    cast.ana.do("retire", cast.ana.character_id)
    assert cast.ana.get("sheet", cast.ana.character_id).status_code == 404
    assert arithmetic(roll) in cast.ben.log()
    cast.ana.do("retire", cast.ana.character_id, restore=1)
    assert cast.ana.buttons()


def test_a_charm_tied_to_abilities_adds_only_to_those_and_waits_for_one(qwixalted):
    ana = qwixalted.ana
    ana.do("add-entry", ana.character_id, "charms", name="Shadow Step")
    charm = ana.character.bonuses.get(name="Shadow Step")
    ana.edit("charms", charm, "dice", 3)
    ana.edit("charms", charm, "abilities", "stealth, martial-arts")
    ana.chip(f"own-{charm.pk}", "great-virtue")
    assert "Shadow Step" not in arithmetic(ana.roll("Melee"))
    assert arithmetic(ana.roll("Martial Arts")) == "Dawn 6 + Shadow Step 3 = 9 dice"
    assert ana.character.armed == {}


def test_a_skill_can_borrow_another_ability_for_one_roll(xceptional):
    xceptional.ana.chip("Grace")
    assert arithmetic(xceptional.ana.roll("Strike")) == "Grace 3 × Rank 3 = target 9"
    assert xceptional.ana.odds("Strike") == "target 12, 83%"


def test_a_borrowed_ability_waits_for_a_roll_that_uses_it(xceptional):
    xceptional.ana.chip("Grace")
    assert arithmetic(xceptional.ana.roll("Unskilled Rage")).startswith("Rage 4")
    assert xceptional.ana.odds("Strike") == "target 9, 72%"


def test_an_ability_moves_to_another_trait_which_can_be_renamed(qwixalted):
    ana, zenith = qwixalted.ana, qwixalted.ana.character.traits.get(name="Zenith")
    ana.edit("traits", zenith, "abilities", "Melee")
    ana.edit("traits", zenith, "name", "Noon")
    assert arithmetic(ana.roll("Melee")) == "Noon 5 = 5 dice"
    assert len(ana.buttons()) == 25


def test_defence_is_half_of_dodge_rounded_up_less_the_heavy_weapon_in_hand(qwixalted):
    ana = qwixalted.ana
    ana.edit("traits", ana.character.traits.get(name="Night"), "rating", 5)
    ana.do("remove-entry", ana.character_id, "weapons", ana.character.weapon_in_hand.pk)
    ana.do("add-entry", ana.character_id, "weapons", name="Maul", preset="Heavy")
    assert ana.character.physical_defence == 3
    ana.edit("weapons", ana.character.weapons.get(name="Maul"), "in_hand", "on")
    assert ana.character.physical_defence == 2
    ana.edit("basics", ana.character, "defence", 6)
    assert "Defence 6" in text(ana.get("sheet", ana.character_id))


def test_a_change_in_play_moves_the_odds_and_is_logged_with_who_made_it(xceptional):
    ana = xceptional.ana
    xceptional.gm.do("track", ana.character_id, tracker="Rage", step=-1)
    assert ana.odds("Strike") == "target 9, 72%"
    assert "Morgan changed Mother Rivet’s Rage from 4 to 3" in xceptional.ben.log()
    refused = ana.post("track", ana.character_id, tracker="Rage", to=5)
    assert (refused.status_code, refused.text) == (409, "Rage runs from 0 to 4.")


@pytest.mark.parametrize(("typed", "damage"), [("2", 2), (" +2", 5), ("- 1", 2), ("−3", 0)])
def test_a_number_typed_with_a_sign_moves_a_tracker_by_that_much(qwixalted, typed, damage):
    ana = qwixalted.ana
    for value in ("3", typed):
        ana.do("track", ana.character_id, tracker="damage", to=value)
    assert ana.character.damage == damage


def test_wounds_typed_with_a_minus_could_mean_either_and_are_refused(qwixalted):
    ana = qwixalted.ana
    ana.do("track", ana.character_id, tracker="wounds", to="2")
    assert "no minus" in ana.post("track", ana.character_id, tracker="wounds", to="-2").text
    assert ana.character.wound_penalty == 2


def test_a_handed_character_is_a_tap_away_on_an_open_sheet_and_on_the_page_of_choices(cast):
    listener, handed = Listener(cast.ben), cast.ana.character
    assert "Switch to" not in cast.ben.get("sheet", cast.ben.character_id).text
    cast.gm.do("hand-over", handed.pk, to=cast.ben.seat.pk)
    link = f'href="{cast.ben.url("sheet", handed.pk)}"'
    assert link in listener.hear()
    assert link in cast.ben.get("pick").text
    assert link not in cast.ana.get("pick").text


def test_a_seat_can_play_several_characters(cast):
    cy = Person(cast.table).join("Cy")
    first, second = cy.pick(2).character_id, cy.pick(3).character_id
    assert [cy.get("sheet", pk).status_code for pk in (first, second)] == [200, 200]
