"""Whatever followed from a roll follows its amendment, or the amendment is refused."""

import pytest

from sheets.models import Complication, Prompt
from tests.cast import text
from tests.entries import amend, arithmetic, roll_in, take_back


def waiting():
    return [(p.kind, p.character_id) for p in Prompt.objects.filter(closed=False, answer=None)]


def attack(cast, key, target):
    cast.ana.do("attack", cast.ana.character_id, attack=key, target=target)
    return cast.events(kind="roll").last()


@pytest.fixture
def blow(qwixalted, dice):
    """Ana misses a bandit of three boxes. Her next two dice will be sixes."""
    (bandit,) = qwixalted.gm.add_npcs("Bandit", health=3)
    qwixalted.gm.do("hide-npc", bandit.pk, show=1)
    missed = attack(qwixalted, "unarmed", bandit.pk)
    dice(6, 6)
    return missed


def test_damage_and_a_knockout_follow_the_amended_attack(qwixalted, blow):
    seen = []
    for stunt in (1, 2, 1, 0):
        roll = amend(qwixalted.ana, blow, set=f"{stunt} stunt")
        seen.append((roll.damage, roll.fell, qwixalted.gm.npcs()[0].damage))
    assert seen == [(2, None, 2), (4, "down", 3), (2, None, 2), (0, None, 0)]


def test_amended_damage_keeps_its_place_before_later_healing(qwixalted, blow):
    gm = qwixalted.gm
    gm.do("track", gm.npcs()[0].pk, tracker="damage", to=1)
    amend(gm, blow, set="2 stunt")
    assert gm.npcs()[0].damage == 1


def test_once_damage_lands_only_the_gm_voids_it_and_once_set_only_they_amend(qwixalted, blow):
    gm, ana = qwixalted.gm, qwixalted.ana
    amend(ana, blow, set="1 stunt")
    assert ana.post("undo", blow.number).status_code == 409
    gm.do("damage", blow.number, amount=1)
    assert ana.post("amend", blow.number, set="2 stunt").status_code == 409
    assert (gm.npcs()[0].damage, "Damage set by Morgan" in ana.log()) == (1, True)
    take_back(gm, blow)
    assert gm.npcs()[0].damage == 0


def test_a_hidden_attacker_is_not_named_by_its_damage(qwixalted, blow):
    gm = qwixalted.gm
    (lurker,) = gm.add_npcs("Lurker")
    gm.do("attack", lurker.pk, attack="unarmed", target=gm.npcs()[0].pk)
    gm.do("damage", qwixalted.events(kind="roll").last().number, amount=1)
    assert (gm.npcs()[0].damage, "Lurker" in qwixalted.ana.log()) == (1, False)


@pytest.fixture
def strike(xceptional, dice):
    """Ana hits Ben with 12, which a shift down turns into a miss."""
    dice(3, 4)
    return attack(xceptional, "Strike", xceptional.ben.character_id)


@pytest.fixture
def parry(xceptional, strike, dice):
    """Ben fails with 4, which a shift up turns into a success."""
    dice(2, 2)
    xceptional.ben.do("answer", Prompt.objects.get().pk)
    return xceptional.events(kind="roll").last()


def test_a_defence_is_withdrawn_and_asked_again(xceptional, strike):
    amend(xceptional.ana, strike, set="1 down")
    assert waiting() == []
    amend(xceptional.ana, strike, set="1 up")
    assert waiting() == [("defence", xceptional.ben.character_id)]


def test_an_amended_defence_moves_the_choice_of_the_point(xceptional, parry):
    ana, ben, stale = xceptional.ana, xceptional.ben, Prompt.objects.last()
    assert waiting() == [("harm", ana.character_id)]
    amend(ben, parry, set="1 up")
    assert waiting() == [("harm", ben.character_id)]
    assert ana.post("harm", stale.pk, tracker="Rage").status_code >= 400


def test_only_the_gm_undoes_an_answered_hit_and_is_asked_first(xceptional, strike, parry):
    gm, ana = xceptional.gm, xceptional.ana
    for route in ("amend", "undo"):
        assert "only the GM" in ana.post(route, strike.number, set="1 down").text
    amend(ana, strike, set="1 up")
    assert "Parry" in text(gm.post("amend", strike.number, set="1 down"))
    assert (roll_in(strike).succeeded, len(waiting())) == (True, 1)
    amend(gm, strike, set="1 down", also=[parry.number])
    assert (list(xceptional.events(undone=True)), waiting()) == ([parry], [])


def test_a_knockout_is_lifted_and_the_hit_that_it_dropped_waits_again(xceptional, strike, parry):
    gm, ben, choice = xceptional.gm, xceptional.ben, Prompt.objects.last()
    ben.do("track", ben.character_id, tracker="Rage", to=1)
    attack(xceptional, "Strike", ben.character_id)
    gm.do("harm", choice.pk, tracker="Rage")
    assert waiting() == []
    amend(gm, strike, set="1 down", also=[parry.number, xceptional.events().last().number])
    assert ben.character.scores.get(name="Rage").current == 1
    assert waiting() == [("defence", ben.character_id)]


def test_a_hit_that_the_gm_cancelled_does_not_come_back_by_amending(xceptional, strike):
    xceptional.gm.do("put-away", strike.number)
    assert "cancelled" in xceptional.ana.post("amend", strike.number, set="1 down").text
    amend(xceptional.ana, strike, set="1 up")
    assert waiting() == []


def test_a_miss_amended_after_its_fight_asks_for_no_defence(xceptional, dice):
    xceptional.gm.start_fight()
    dice(4, 4)
    missed = attack(xceptional, "Strike", xceptional.ben.character_id)
    xceptional.gm.do("end-fight")
    assert amend(xceptional.ana, missed, set="1 up").succeeded
    assert waiting() == []


def test_a_requests_answer_shows_its_new_result(qwixalted, dice):
    gm, ana = qwixalted.gm, qwixalted.ana
    gm.do("ask", skill="Melee", characters=[ana.character_id])
    ana.do("answer", Prompt.objects.get().pk)
    dice(6)
    amend(ana, Prompt.objects.get().answer, set="1 stunt")
    assert (roll_in(Prompt.objects.get().answer).outcome.total, waiting()) == (2, [])


def test_a_one_roll_complication_is_spent_only_while_it_counts(qwixalted):
    gm, ana = qwixalted.gm, qwixalted.ana
    flash = gm.complicate("Flash", next_roll_only="on", characters=[ana.character_id])
    roll = ana.roll("Melee")
    amend(gm, roll, lift=f"complication:{flash.pk}")
    assert ana.odds("Melee")[0] == "5"
    amend(gm, roll, complication=flash.pk)
    assert ana.odds("Melee")[0] == "6"
    take_back(gm, roll)
    assert ana.odds("Melee")[0] == "5"


def test_another_ability_spends_the_one_roll_complication_that_hits_it(xceptional):
    ana = xceptional.ana
    xceptional.gm.complicate("Ice", next_roll_only="on", ratings=["Grace"])
    roll = ana.roll("Strike")
    amend(ana, roll, set="1 Grace")
    assert ana.odds("Dodge").startswith("target 3")
    amend(ana, roll, set="0 Grace")
    assert "Ice" in arithmetic(ana.roll("Dodge"))


def test_a_void_gives_back_the_chips_that_the_roll_ended_with(qwixalted):
    ana = qwixalted.ana
    ana.chip("stunt")
    roll = ana.roll("Melee")
    for change in ("0 stunt", "2 bonus"):
        amend(ana, roll, set=change)
    ana.do("undo", roll.number)
    assert ana.character.armed == {"bonus": {"amount": 2, "by": "Ana"}}


def test_a_chip_armed_too_late_moves_to_the_roll_and_comes_back_with_it(qwixalted):
    ana = qwixalted.ana
    roll = ana.roll("Melee")
    ana.chip("stunt")
    amend(ana, roll, set="1 stunt")
    assert ana.character.armed == {}
    ana.do("undo", roll.number)
    assert list(ana.character.armed) == ["stunt"]


def test_a_chip_armed_for_the_next_roll_is_left_alone(qwixalted):
    ana = qwixalted.ana
    older = ana.roll("Melee")
    ana.chip("stunt")
    latest = ana.roll("Melee")
    ana.chip("stunt")
    for roll in (older, latest):
        amend(qwixalted.gm, roll, set="2 stunt")
        assert list(ana.character.armed) == ["stunt"]


def offered(person, roll):
    """Whether the Roll dialog has chips, and whether it has "Take it back"."""
    dialog = text(person.get("open-roll", roll.number))
    return "Forgot something?" in dialog, "Take it back" in dialog


def test_the_dialog_stops_offering_what_an_attacks_damage_rules_out(qwixalted, blow):
    gm, ana = qwixalted.gm, qwixalted.ana
    assert offered(ana, blow) == (True, True)
    amend(ana, blow, set="1 stunt")
    assert offered(ana, blow) == (True, False)
    gm.do("damage", blow.number, amount=1)
    assert (offered(ana, blow), offered(gm, blow)) == ((False, False), (True, False))
    assert "The GM has set" in text(ana.get("open-roll", blow.number))


def test_the_dialog_does_not_offer_to_take_back_a_hit_that_was_answered(xceptional, strike, parry):
    assert offered(xceptional.ana, strike) == (True, False)


def test_a_help_die_that_was_lifted_is_offered_again_for_that_roll_alone(qwixalted):
    gm, ana, ben = qwixalted.gm, qwixalted.ana, qwixalted.ben
    ben.do("help", ben.character_id, friend=ana.character_id)
    die, roll = Complication.objects.get(), ana.roll("Melee")
    amend(gm, roll, lift=f"complication:{die.pk}")
    assert die.name in text(gm.get("open-roll", roll.number))
    assert die.name not in text(gm.get("open-roll", ben.roll("Melee").number))
    assert amend(gm, roll, complication=die.pk).plan.dice == 7
    assert ana.odds("Melee").startswith("6 dice")
