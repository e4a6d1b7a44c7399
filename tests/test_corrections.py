"""Scenes, mistakes and real dice."""

import re

import pytest

from sheets.events.codec import payload_of
from sheets.models import Prompt
from tests.cast import text
from tests.entries import arithmetic, take_back
from tests.listening import Listener


def test_a_voided_roll_stays_struck_through_and_gives_back_what_it_spent(qwixalted, dice):
    gm, ana, ben = qwixalted.gm, qwixalted.ana, qwixalted.ben
    ben.do("help", ben.character_id, friend=ana.character_id)
    gm.complicate("Flash", next_roll_only="on", weight=2)
    ana.chip("charm", "charm", "charm")
    roll, listener = ana.roll("Melee"), Listener(ben)
    gm.do("undo", roll.number)
    assert re.search(f'id="event-{roll.number}" class="[^"]* failure undone"', listener.hear())
    assert "Morgan voided Oru of the Ford’s Melee" in ben.log()
    assert arithmetic(ana.roll("Melee")) == arithmetic(roll)
    assert gm.post("undo", roll.number).status_code == 409


def test_voiding_does_not_bring_back_what_the_gm_has_since_cleared(qwixalted):
    flash = qwixalted.gm.complicate("Flash", next_roll_only="on")
    roll = qwixalted.ana.roll("Melee")
    qwixalted.gm.do("clear-complication", flash.pk)
    qwixalted.gm.do("undo", roll.number)
    assert qwixalted.ana.odds("Melee").startswith("6 dice")


def test_voiding_an_answer_asks_again(qwixalted):
    qwixalted.gm.do("ask", skill="Lore", characters=[qwixalted.ana.character_id])
    qwixalted.ana.do("answer", Prompt.objects.get().pk)
    qwixalted.gm.do("undo", Prompt.objects.get().answer.number)
    assert qwixalted.ana.post("answer", Prompt.objects.get().pk).status_code == 200


def test_voiding_an_attack_drops_all_that_was_waiting_on_it(xceptional):
    ana, ben = xceptional.ana, xceptional.ben
    ana.do("attack", ana.character_id, attack="Strike", target=ben.character_id)
    defence = Prompt.objects.get()
    ben.do("answer", defence.pk)
    take_back(xceptional.gm, defence.origin)
    assert not Prompt.objects.filter(closed=False).exists()


def test_undoing_damage_keeps_the_damage_taken_since(qwixalted):
    ana = qwixalted.ana
    ana.do("track", ana.character_id, tracker="damage", to=3)
    first = qwixalted.events().last()
    ana.do("track", ana.character_id, tracker="damage", step=1)
    qwixalted.gm.do("undo", first.number)
    assert ana.character.damage == 1
    assert "Damage from 0 to 3 Undone" in ana.log()


def test_a_cleared_complication_can_be_brought_back(qwixalted):
    qwixalted.gm.do("clear-complication", qwixalted.gm.complicate("Rain").pk)
    qwixalted.gm.do("undo", qwixalted.events().last().number)
    assert qwixalted.ana.odds("Melee").startswith("5 dice")


def test_ending_a_scene_clears_the_table_and_can_be_undone(qwixalted):
    gm, ana = qwixalted.gm, qwixalted.ana
    gm.complicate("Rain")
    gm.complicate("Blessing", effect="bonus", weight=3, next_roll_only="on")
    gm.do("ask", skill="Lore")

    def state():
        return ana.odds("Melee")[0], "Answer:" in ana.get("sheet", ana.character_id).text

    gm.do("end-scene")
    assert (state(), "Scene 2" in ana.log()) == (("6", False), True)
    gm.do("undo", qwixalted.events().last().number)
    assert state() == ("8", True)


def test_experience_goes_to_the_party_and_not_to_npcs_or_the_unclaimed(cast):
    cast.gm.add_npcs("Extra")
    cast.gm.stock(2)
    cast.gm.do("award", points=3)
    assert [c.experience for c in cast.table.characters.order_by("pk")] == [3, 3, 0, 0]


def test_anyone_can_add_a_line_of_text(cast):
    cast.ana.do("note", text="<i>We</i>\nrun")
    assert "Ana: <i>We</i> run" in cast.ben.log()


@pytest.mark.parametrize("typed", ["6 4", "64", "6,4", " 6 , 4 ", "6x4", "6 × 4", "6 and 4"])
def test_real_dice_are_read_however_they_are_typed_and_are_marked(xceptional, typed):
    xceptional.gm.do("real-dice", allowed="on")
    xceptional.ana.roll("Strike", faces=typed)
    assert (
        "0 × 4 = 0, automatic Entered by hand Rage 4 × Rank 3 = target 12" in xceptional.ben.log()
    )


@pytest.mark.parametrize(
    ("typed", "message"), [("6", "takes 2 dice, not 1"), ("0 4", "1 to 6"), ("-", "1 to 6")]
)
def test_wrong_faces_are_refused_and_spend_nothing(xceptional, typed, message):
    ana = xceptional.ana
    xceptional.gm.do("real-dice", allowed="on")
    ana.chip("up")
    assert message in text(ana.post("roll", ana.character_id, skill=ana.key(), faces=typed))
    assert ana.character.armed


def test_real_dice_are_refused_until_the_gm_allows_them(xceptional):
    ana = xceptional.ana
    assert ana.post("roll", ana.character_id, skill=ana.key(), faces="66").status_code == 409
    assert not xceptional.events(kind="roll").exists()


def test_voiding_an_answer_from_an_ended_scene_does_not_ask_again(qwixalted):
    gm, ana = qwixalted.gm, qwixalted.ana
    gm.do("ask", skill="Lore", characters=[ana.character_id])
    ana.do("answer", Prompt.objects.get().pk)
    gm.do("end-scene")
    gm.do("undo", Prompt.objects.get().answer.number)
    assert Prompt.objects.get().closed


@pytest.mark.parametrize(
    ("since", "asks_again"),
    [
        ("nothing", True),
        ("the point was lost", True),
        ("the lost point was undone", True),
        ("the fight ended", False),
        ("the defender fell", False),
        ("the defender retired", False),
    ],
)
def test_a_voided_defence_is_asked_again_only_while_its_hit_can_still_land(
    xceptional, dice, since, asks_again
):
    gm, ana, ben = xceptional.gm, xceptional.ana, xceptional.ben
    gm.start_fight()
    ana.do("attack", ana.character_id, attack="Strike", target=ben.character_id)
    ben.do("answer", Prompt.objects.get().pk)
    defence, harm = Prompt.objects.all()
    if "point" in since:
        gm.do("harm", harm.pk, tracker="Grace")
    match since:
        case "the lost point was undone":
            gm.do("undo", xceptional.events().last().number)
        case "the fight ended":
            gm.do("end-fight")
        case "the defender fell":
            gm.do("track", ben.character_id, tracker="Rage", to=0)
        case "the defender retired":
            gm.do("retire", ben.character_id)
    take_back(gm, defence.answer)
    assert list(Prompt.objects.filter(closed=False)) == [defence] * asks_again


def test_a_voided_rolls_chip_does_not_come_back_beside_its_rival(xceptional):
    ana = xceptional.ana
    ana.chip("Grace", "up")
    roll = ana.roll("Strike")
    ana.chip("Precognition")
    xceptional.gm.do("undo", roll.number)
    assert set(ana.character.armed) == {"Precognition", "up"}


@pytest.mark.parametrize(("scene", "dice"), [("goes on", 7), ("ended", 6), ("resumed", 7)])
def test_a_voided_rolls_die_comes_back_only_within_its_scene(qwixalted, scene, dice):
    gm, ana, ben = qwixalted.gm, qwixalted.ana, qwixalted.ben
    ben.do("help", ben.character_id, friend=ana.character_id)
    roll = ana.roll("Melee")
    if scene != "goes on":
        gm.do("end-scene")
    if scene == "resumed":
        gm.do("undo", qwixalted.events().last().number)
    gm.do("undo", roll.number)
    assert ana.odds("Melee").startswith(f"{dice} dice")


def test_undoing_a_scene_does_not_double_a_complication_that_was_added_again(qwixalted):
    gm = qwixalted.gm
    for name in ("Rain", "Mud"):
        gm.complicate(name)
    gm.do("end-scene")
    gm.complicate("rain")
    gm.do("undo", qwixalted.events(kind="scene").get().number)
    assert arithmetic(qwixalted.ana.roll("Melee")) == "Dawn 6 − Mud 1 − rain 1 = 4 dice"


def test_revealing_an_attack_shows_both_of_the_npcs_that_it_names(xceptional):
    gm = xceptional.gm
    attacker, target, _ = gm.add_npcs("Thug", count=3)
    gm.do("attack", attacker.pk, attack="Strike", target=target.pk)
    gm.do("reveal", xceptional.events(kind="roll").first().number)
    assert [npc.hidden for npc in gm.npcs()] == [False, False, True]


def test_voiding_an_answer_does_not_bring_back_a_request_that_was_withdrawn(cast):
    cast.gm.do("ask", skill="Dodge")
    prompt = Prompt.objects.first()
    cast.ana.do("answer", prompt.pk)
    cast.gm.do("put-away", prompt.origin.number)
    cast.gm.do("undo", cast.events(kind="roll").get().number)
    assert not Prompt.objects.filter(closed=False).exists()


def test_revealing_a_voided_roll_says_that_it_is_void(qwixalted):
    roll = qwixalted.ana.roll("Melee", visibility="blind")
    for correction in ("undo", "reveal"):
        qwixalted.gm.do(correction, roll.number)
    assert "revealed Oru of the Ford’s Melee: Failure, No successes (voided)" in qwixalted.ben.log()


def test_no_two_scenes_get_the_same_number(qwixalted):
    gm = qwixalted.gm
    for _ in range(2):
        gm.do("end-scene")
    gm.do("undo", qwixalted.events(kind="scene").first().number)
    gm.do("end-scene")
    scenes = qwixalted.events(kind="scene", undone=False)
    assert [payload_of(scene).title for scene in scenes] == ["Scene 3", "Scene 4"]


def test_a_die_comes_back_to_someone_whose_roll_is_voided_while_they_are_retired(qwixalted):
    gm, ana, ben = qwixalted.gm, qwixalted.ana, qwixalted.ben
    ben.do("help", ben.character_id, friend=ana.character_id)
    roll = ana.roll("Melee")
    gm.do("retire", ana.character_id)
    gm.do("undo", roll.number)
    gm.do("retire", ana.character_id, restore=1)
    assert ana.odds("Melee").startswith("7 dice")


def test_a_shared_one_roll_complication_comes_back_to_someone_who_is_retired(qwixalted):
    gm, ana, ben = qwixalted.gm, qwixalted.ana, qwixalted.ben
    both = [ana.character_id, ben.character_id]
    gm.do("add-complication", name="Fog", characters=both, next_roll_only="on")
    roll = ana.roll("Melee")
    ben.roll("Melee")
    gm.do("retire", ana.character_id)
    gm.do("undo", roll.number)
    gm.do("retire", ana.character_id, restore=1)
    assert ana.odds("Melee").startswith("5 dice")
