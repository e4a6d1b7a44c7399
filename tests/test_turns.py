"""A fight at few taps: initiative, passing the turn, and what the rules do unasked."""

import re

import pytest

from sheets.games.situation import modifier_of
from sheets.models import Combatant, Complication, Prompt, Table
from tests.cast import text
from tests.entries import amend, roll_in, take_back

ATTACKS = {"qwixalted": "unarmed", "xceptional": "Strike"}


def now():
    return Table.objects.get().round, Combatant.objects.get(has_turn=True).character.name


def tap_turn(cast, *routes):
    for route in routes:
        cast.gm.do(f"{route}-turn", Combatant.objects.get(has_turn=True).pk)


def attack(cast, attacker, target, **data):
    cast.gm.do("attack", attacker, attack=ATTACKS[cast.table.game], target=target, **data)
    return cast.events(kind="roll", character_id=attacker).last()


def attack_in_turn(cast):
    place = Combatant.objects.get(has_turn=True)
    return attack(cast, place.character_id, cast.ana.character_id, turn=place.pk)


def waiting():
    return [(prompt.kind, prompt.character_id) for prompt in Prompt.objects.filter(closed=False)]


@pytest.fixture
def fight(cast):
    """All roll alike, so the order is Ana, Ben and two mooks."""
    cast.mooks = cast.gm.add_npcs("Mook", count=2)
    cast.first, cast.second = cast.ana.character.name, cast.ben.character.name
    cast.gm.start_fight()
    return cast


def test_initiative_is_one_entry_with_no_verdict_and_shows_the_foes(fight):
    log = fight.ana.log()
    assert (log.count("Initiative"), "Failure" in log, "Mook 2" in log) == (1, False, True)
    assert [npc.hidden for npc in fight.gm.npcs()] == [False, False]


def test_a_fight_whose_initiative_is_undone_never_began(cast):
    cast.gm.add_npcs("Mook")
    cast.gm.complicate("Smoke", rounds=1)
    cast.ana.chip("stunt" if cast.table.game == "qwixalted" else "up")
    armed = cast.ana.character.armed
    cast.gm.start_fight()
    take_back(cast.gm, cast.events(kind="initiative").get())
    assert (Table.objects.get().round, Combatant.objects.count()) == (0, 0)
    assert (cast.gm.npcs()[0].hidden, cast.ana.character.armed) == (True, armed)
    assert (Complication.objects.get().cleared, "ended" in cast.ana.log()) == (False, False)


def test_initiative_that_has_been_rerolled_cannot_be_undone(fight):
    fight.gm.do("reroll")
    for entry in fight.events(kind="initiative"):
        assert fight.gm.post("undo", entry.number).status_code == 409


def test_initiative_takes_real_dice_where_they_are_allowed_and_names_wrong_ones(xceptional):
    gm, ana, ben = xceptional.gm, xceptional.ana.character_id, xceptional.ben.character_id

    def start(faces):
        return gm.post("start-fight", characters=[ana, ben], **{f"{ben}-faces": faces})

    assert "not allowed real dice" in start("5").text
    gm.do("real-dice", allowed="on")
    assert "Penny Parallax: " in start("55").text
    assert not Combatant.objects.exists()
    start("5")
    assert now() == (1, "Penny Parallax")
    assert "Penny Parallax: 5 (entered by hand)" in xceptional.ana.download("markdown")


def test_the_gm_steps_back_over_those_who_cannot_act_but_not_past_the_start(fight):
    fight.ben.do("sit-out", fight.ben.character_id)
    tap_turn(fight, "next", "next", "next")
    taken = [now()]
    for _ in range(3):
        tap_turn(fight, "previous")
        taken.append(now())
    assert taken == [(2, fight.first), (1, "Mook 2"), (1, "Mook 1"), (1, fight.first)]
    refused = fight.gm.post("previous-turn", Combatant.objects.get(has_turn=True).pk)
    assert refused.text == "This is the first turn of the fight."


def test_an_attack_ends_its_turn_once_and_voiding_it_gives_the_turn_back(fight):
    tap_turn(fight, "next", "next", "next")
    place = Combatant.objects.get(has_turn=True)
    blow = attack_in_turn(fight)
    assert now() == (2, fight.first)
    again = {"attack": ATTACKS[fight.table.game], "target": fight.ana.character_id}
    for turn in (place, Combatant.objects.get(has_turn=True)):
        assert fight.gm.post("attack", place.character_id, turn=turn.pk, **again).status_code == 409
    take_back(fight.gm, blow)
    assert now() == (1, "Mook 2")


def test_an_attack_that_names_no_turn_leaves_the_turn_alone(fight):
    attack(fight, fight.ana.character_id, fight.mooks[0].pk)
    assert now() == (1, fight.first)


@pytest.mark.parametrize("since", ["the turn moved", "it was hidden", "it left and joined"])
def test_a_voided_attack_does_not_give_back_a_turn_that_cannot_be_had(fight, since):
    tap_turn(fight, "next", "next")
    blow, mook = attack_in_turn(fight), fight.mooks[0].pk
    match since:
        case "the turn moved":
            tap_turn(fight, "next")
        case "it was hidden":
            fight.gm.do("hide-npc", mook)
        case "it left and joined":
            fight.gm.do("leave-fight", mook)
            fight.gm.do("join-fight", mook)
    before = now()
    take_back(fight.gm, blow)
    assert now() == before


def test_a_complication_lasts_its_rounds_and_comes_back_with_a_step_back(fight):
    tap_turn(fight, *["next"] * 4)
    fight.gm.complicate("Smoke", rounds=2)
    assert "through round 3" in text(fight.gm.get("table"))
    tap_turn(fight, *["next"] * 7)
    assert not Complication.objects.get().cleared
    tap_turn(fight, "next")
    assert (Complication.objects.get().cleared, "Smoke has run out" in fight.ana.log()) == (
        True,
        True,
    )
    tap_turn(fight, "previous")
    assert not Complication.objects.get().cleared


def test_a_complication_has_all_its_rounds_ahead_when_its_fight_never_began(fight):
    tap_turn(fight, *["next"] * 4)
    fight.gm.complicate("Smoke", rounds=2)

    take_back(fight.gm, fight.events(kind="initiative").get())

    assert "through round 2" in text(fight.gm.get("table"))


def test_rounds_count_from_the_start_of_the_next_fight_and_end_with_it(cast):
    cast.gm.complicate("Smoke", rounds=5)
    cast.gm.start_fight()
    assert not Complication.objects.get().cleared
    cast.gm.do("end-fight")
    cast.gm.start_fight()
    assert Complication.objects.get().cleared


@pytest.fixture
def duel(xceptional):
    (xceptional.thug,) = xceptional.gm.add_npcs("Thug", score=3)
    xceptional.gm.start_fight()
    return xceptional


def strike(duel):
    duel.ana.do("attack", duel.ana.character_id, attack="Strike", target=duel.thug.pk)
    return duel.events(kind="roll", character_id=duel.ana.character_id).last()


def scores(duel):
    return sorted(score.current for score in duel.gm.npcs()[0].scores.all())


def test_a_quick_npc_defends_by_itself_and_spreads_its_losses(duel):
    for _ in range(4):
        strike(duel)
    assert (scores(duel), waiting()) == ([1, 2, 2], [])


def test_an_npc_whose_defence_fails_leaves_the_choice_to_the_attacker(duel, dice):
    dice(1, 1, 5, 5)
    strike(duel)
    assert (scores(duel), waiting()) == ([3, 3, 3], [("harm", duel.ana.character_id)])


def test_an_npc_with_a_full_sheet_defends_by_itself_and_leaves_the_choice_to_the_gm(duel):
    duel.gm.do("change-npc", duel.thug.pk, name="Thug", score=3, full=1)
    strike(duel)
    assert waiting() == [("harm", duel.thug.pk)]


def test_an_npcs_own_defence_is_not_the_attackers_to_count_or_to_change(duel, dice):
    dice(2, 2, 6, 6)
    blow, defence = strike(duel), duel.events(kind="roll").last()
    _, anas, _, thugs = duel.ana.get("statistics").text.split("<h2>")[1:]
    assert ("Face 2: 2" in anas, "Face 6: 0" in anas, "Face 6: 2" in thugs) == (True, True, True)
    assert duel.ana.post("undo", defence.number).status_code == 403
    assert duel.ana.post("amend", defence.number, set="1 up").status_code == 403
    assert duel.ana.post("undo", blow.number).status_code == 409


@pytest.mark.parametrize(("fight_is_over", "left"), [(False, [2, 3, 3]), (True, [3, 3, 3])])
def test_a_miss_amended_to_a_hit_lands_only_while_its_fight_lasts(duel, dice, fight_is_over, left):
    fog = duel.gm.complicate("Fog")
    dice(3, 4)
    blow = strike(duel)
    assert not roll_in(blow).succeeded
    if fight_is_over:
        duel.gm.do("end-fight")
    assert amend(duel.gm, blow, lift=modifier_of(fog).source).succeeded
    assert (scores(duel), waiting()) == (left, [])


def test_the_gm_chooses_for_an_attacker_who_has_left_the_stage(duel, dice):
    attack(duel, duel.thug.pk, duel.ana.character_id)
    duel.gm.do("off-stage", duel.thug.pk)
    dice(5, 5)
    duel.ana.do("answer", Prompt.objects.get().pk)
    assert waiting() == [("harm", None)]


def test_end_turn_is_the_main_button_while_an_attack_made_in_this_turn_stands(fight):
    def main_button():
        page = fight.ana.get("sheet", fight.ana.character_id).text
        turn = page.partition('id="your-turn"')[2].partition("</div>")[0]
        return re.findall(r'class="primary"[^>]*>([^<]+)<', turn)

    for _round in range(2):
        fight.ana.roll()
        assert main_button() == ["Attack"]
        mistake = attack(fight, fight.ana.character_id, fight.ben.character_id)
        assert main_button() == ["End turn"]
        take_back(fight.gm, mistake)
        assert main_button() == ["Attack"]
        attack(fight, fight.ana.character_id, fight.ben.character_id)
        tap_turn(fight, *["next"] * 4)


def test_targets_with_the_same_sum_share_one_line_of_it(fight):
    page = fight.ana.get("attack", fight.ana.character_id).text
    foes = page.partition("<form")[2].partition("<details")[0]
    assert (foes.count('name="target"'), foes.count(" = ")) == (2, 1)
