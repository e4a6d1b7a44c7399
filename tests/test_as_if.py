"""A correction leaves the table as if the entry had never happened, or says why it cannot."""

import re

import pytest

from sheets.actions.prompts import new_prompt
from sheets.events.prompts import Harm
from sheets.models import Combatant, Prompt
from tests.cast import text
from tests.entries import arithmetic, take_back
from tests.listening import Listener


def last(cast):
    return cast.events().last()


def waiting():
    return list(Prompt.objects.filter(closed=False))


@pytest.fixture
def foe(cast, dice):
    cast.dice = dice
    (npc,) = cast.gm.add_npcs("Marine")
    cast.gm.do("hide-npc", npc.pk, show=1)
    return npc


def usual_attack(cast):
    return "unarmed" if cast.table.game == "qwixalted" else "Strike"


def hit(cast, foe):
    """Ana hits the foe. Returns the attack, and the prompt for its harm.

    A Qwixalted hit waits only at a table from the first release, so it is put there by hand.
    An Xceptional foe fails its defence, which leaves the choice to Ana.
    """
    ana = cast.ana
    if cast.table.game == "xceptional":
        cast.dice(1, 1, 5, 5)
    ana.do("attack", ana.character_id, attack=usual_attack(cast), target=foe.pk)
    attack = cast.events(kind="roll", character_id=ana.character_id).last()
    if cast.table.game == "qwixalted":
        harm = Harm(("damage",), 2, ana.character.name, ana.character_id)
        new_prompt(attack, harm, None, foe.pk).save()
    return attack, Prompt.objects.last()


def land(cast, prompt):
    tracker = "damage" if cast.table.game == "qwixalted" else "Grace"
    cast.gm.do("harm", prompt.pk, tracker=tracker)
    return last(cast)


def condition(cast, character):
    page = cast.gm.get("sheet", character.pk).text
    return re.search(f"<h2>{character.name} · (.*?)</h2>", page)[1]


only_qwixalted = pytest.mark.parametrize("cast", ["qwixalted"], indirect=True)
only_xceptional = pytest.mark.parametrize("cast", ["xceptional"], indirect=True)


@only_qwixalted
def test_a_later_hit_counts_at_its_true_size(cast, foe):
    for amount in (2, 4):
        cast.ana.do("attack", cast.ana.character_id, attack="unarmed", target=foe.pk)
        cast.gm.do("damage", cast.events(kind="roll").last().number, amount=amount)
    assert "4 damage: down" in cast.ben.log()
    take_back(cast.gm, cast.events(kind="roll").first())
    assert cast.gm.npcs()[0].damage == 3


@pytest.mark.parametrize(
    ("changes", "undone", "left"),
    [
        ([{"to": 3}, {"to": 0}, {"to": "+2"}], [0], 2),
        ([{"to": 3}, {"to": "-3"}, {"to": "+2"}], [0], 2),
        ([{"to": 1}, {"to": 4}, {"to": 0}], [1], 0),
        ([{"to": 1}, {"to": 4}, {"to": 0}], [1, 2], 1),
        ([{"to": 5}, {"to": "-2"}, {"to": 0}], [1], 0),
    ],
)
def test_the_other_changes_to_a_tracker_are_replayed(qwixalted, changes, undone, left):
    ana, entries = qwixalted.ana, []
    for change in changes:
        ana.do("track", ana.character_id, tracker="damage", **change)
        entries.append(last(qwixalted))
    for index in undone:
        take_back(qwixalted.gm, entries[index])
    assert ana.character.damage == left


def test_a_point_comes_back_to_a_score_that_has_since_been_raised(xceptional):
    ana = xceptional.ana
    ana.do("track", ana.character_id, tracker="Precognition", to=0)
    fall = last(xceptional)
    ana.edit("abilities", ana.character.scores.get(name="Precognition"), "full", 4)
    take_back(xceptional.gm, fall)
    assert ana.character.scores.get(name="Precognition").current == 4


def test_a_hit_that_a_knockout_dropped_waits_again(cast, foe):
    cast.gm.do("change-npc", foe.pk, name="Marine", health=2, score=1)
    (_, first), (_, second) = hit(cast, foe), hit(cast, foe)
    knockout = land(cast, first)
    assert waiting() == []
    take_back(cast.gm, knockout)
    assert waiting() == [first, second]


def test_a_hit_that_a_knockout_dropped_stays_dropped_when_the_victim_is_healed(cast, foe):
    cast.gm.do("change-npc", foe.pk, name="Marine", health=2, score=1)
    (_, first), _ = hit(cast, foe), hit(cast, foe)
    land(cast, first)
    healthy = {"qwixalted": ("damage", 0), "xceptional": ("Grace", 1)}[cast.table.game]
    cast.gm.do("track", foe.pk, tracker=healthy[0], to=healthy[1])
    take_back(cast.gm, cast.ana.roll())
    assert waiting() == []


@only_qwixalted
@pytest.mark.parametrize("attacks", [1, 2])
def test_a_weapon_comes_back_to_hand_unless_a_later_attack_put_it_away(cast, foe, attacks):
    ana = cast.ana
    weapon, defence = ana.character.weapon_in_hand, ana.character.physical_defence
    for _ in range(attacks):
        ana.do("attack", ana.character_id, attack="unarmed", target=foe.pk)
    first, *later = cast.events(kind="roll")
    take_back(cast.gm, first)
    assert ana.character.weapon_in_hand == (None if later else weapon)
    for attack in later:
        take_back(cast.gm, attack)
    assert (ana.character.weapon_in_hand, ana.character.physical_defence) == (weapon, defence)


def test_an_npc_whose_only_attack_is_voided_is_hidden_again(cast):
    (npc,) = cast.gm.add_npcs("Lurker")
    cast.gm.do("attack", npc.pk, attack=usual_attack(cast), target=cast.ana.character_id)
    assert not cast.gm.npcs()[0].hidden
    take_back(cast.gm, last(cast))
    assert cast.gm.npcs()[0].hidden


@only_xceptional
def test_undoing_the_wrong_ability_asks_for_the_choice_again(cast, foe):
    _, choice = hit(cast, foe)
    take_back(cast.gm, land(cast, choice))
    assert (waiting(), condition(cast, foe)) == ([choice], "unhurt")
    cast.gm.do("harm", choice.pk, tracker="Rage")
    assert condition(cast, foe) == "Rage hurt"


def test_a_voided_attack_first_names_what_goes_with_it_and_then_takes_it(cast, foe):
    gm, ana = cast.gm, cast.ana
    ana.chip("stunt" if cast.table.game == "qwixalted" else "up")
    armed = ana.character.armed
    attack, harm = hit(cast, foe)
    landed, listener = land(cast, harm), Listener(cast.ben)
    asked = gm.post("undo", attack.number)
    assert (asked.status_code, "hits Marine for" in text(asked)) == (409, True)
    assert not cast.events(undone=True).exists()
    take_back(gm, attack)
    assert list(cast.events(undone=True)) == list(
        cast.events(number__range=(attack.number, landed.number))
    )
    assert (condition(cast, foe), waiting(), ana.character.armed) == ("unhurt", [], armed)
    assert f'id="event-{landed.number}" class="news undone"' in listener.hear()


@only_xceptional
def test_an_entry_that_followed_after_the_gm_was_asked_is_not_taken_unasked(cast, foe):
    attack, harm = hit(cast, foe)
    defence = last(cast)
    land(cast, harm)
    assert cast.gm.post("undo", attack.number, also=[defence.number]).status_code == 409


def test_two_help_dice_from_one_friend_both_come_back_with_their_scene(qwixalted):
    gm, ana, ben = qwixalted.gm, qwixalted.ana, qwixalted.ben
    gm.pick(2)
    ben.do("help", ben.character_id, friend=ana.character_id)
    gm.do("end-scene")
    scene = last(qwixalted)
    ben.do("help", ben.character_id, friend=gm.character_id)
    take_back(gm, scene)
    assert ["Help from" in arithmetic(person.roll()) for person in (ana, gm)] == [True, True]


def test_a_help_die_returns_when_its_roll_and_then_its_scene_are_taken_back(qwixalted):
    gm, ana, ben = qwixalted.gm, qwixalted.ana, qwixalted.ben
    ben.do("help", ben.character_id, friend=ana.character_id)
    roll = ana.roll("Melee")
    gm.do("end-scene")
    for entry in (roll, last(qwixalted)):
        take_back(gm, entry)
    assert ana.odds("Melee").startswith("7 dice")


def test_a_complication_that_was_added_again_is_there_once(qwixalted):
    gm = qwixalted.gm
    gm.do("clear-complication", gm.complicate("Rain").pk)
    cleared = last(qwixalted)
    gm.complicate("Rain", weight=2)
    again = last(qwixalted)
    take_back(gm, cleared)
    assert arithmetic(qwixalted.ana.roll("Melee")) == "Dawn 6 − Rain 2 = 4 dice"
    take_back(gm, again)
    assert arithmetic(qwixalted.ana.roll("Melee")) == "Dawn 6 − Rain 1 = 5 dice"


def test_a_later_scene_still_clears_what_an_undone_one_had_cleared(qwixalted):
    gm = qwixalted.gm
    gm.complicate("Rain")
    gm.do("ask", skill="Lore")
    for _ in range(2):
        gm.do("end-scene")
    first, second = qwixalted.events(kind="scene")
    take_back(gm, first)
    assert (qwixalted.ana.odds("Melee")[0], waiting()) == ("6", [])
    take_back(gm, second)
    assert (qwixalted.ana.odds("Melee")[0], len(waiting())) == ("5", 2)


def test_a_correction_that_would_pass_a_limit_names_the_entry_in_its_way(qwixalted, monkeypatch):
    monkeypatch.setattr("sheets.limits.COMPLICATIONS", 1)
    gm = qwixalted.gm
    gm.complicate("Rain")
    gm.do("end-scene")
    scene = last(qwixalted)
    gm.complicate("Fog")
    assert "Take back “added Fog −1” first." in gm.post("undo", scene.number).text
    assert not qwixalted.events(undone=True).exists()


def test_experience_that_has_been_spent_names_the_spending(cast):
    cast.gm.do("award", points=3)
    award = last(cast)
    cast.ana.do("track", cast.ana.character_id, tracker="experience", to="-2")
    spending = last(cast)
    assert "XP from 3 to 1” first" in cast.gm.post("undo", award.number).text
    for entry in (spending, award):
        take_back(cast.gm, entry)
    assert (cast.ana.character.experience, cast.ben.character.experience) == (0, 0)


def test_an_undone_initiative_is_rolled_again_by_joining(cast):
    cast.gm.do("start-fight", characters=[cast.ben.character_id])
    cast.ana.do("join-fight", cast.ana.character_id)
    cast.gm.do("move-earlier", Combatant.objects.last().character_id)
    take_back(cast.gm, cast.events(kind="initiative").last())
    assert [(c.character_id, c.has_turn) for c in Combatant.objects.all()] == [
        (cast.ben.character_id, True)
    ]
    cast.ana.do("join-fight", cast.ana.character_id)


def test_a_withdrawn_request_can_be_brought_back(cast):
    cast.gm.do("ask", skill="Dodge")
    cast.gm.do("put-away", last(cast).number)
    take_back(cast.gm, last(cast))
    assert len(waiting()) == 2


def test_chips_that_were_reset_since_do_not_come_back(qwixalted):
    ana = qwixalted.ana
    ana.chip("stunt")
    roll = ana.roll("Melee")
    ana.do("chips", ana.character_id)
    take_back(qwixalted.gm, roll)
    assert ana.character.armed == {}


def test_a_quick_npcs_health_cannot_be_lowered_under_its_harm(cast):
    (npc,) = cast.gm.add_npcs("Ogre", health=5, score=4)
    hurt = {"qwixalted": ("damage", 3), "xceptional": ("Rage", 1)}[cast.table.game]
    cast.gm.do("track", npc.pk, tracker=hurt[0], to=hurt[1])
    before = text(cast.gm.get("sheet", npc.pk))
    refused = cast.gm.post("change-npc", npc.pk, name="Troll", health=2, score=2)
    assert (refused.status_code, "on the sheet first" in refused.text) == (422, True)
    assert text(cast.gm.get("sheet", npc.pk)) == before


@only_xceptional
def test_a_hidden_attacker_is_not_named_when_its_hit_lands(cast, foe):
    (lurker,) = cast.gm.add_npcs("Lurker")
    cast.gm.do("attack", lurker.pk, attack=usual_attack(cast), target=foe.pk)
    assert "Something hits Marine for 1" in cast.ana.log()
    assert "Lurker" not in cast.ana.log()


def test_a_hit_on_someone_whose_healing_is_undone_does_not_come_back_later(cast, foe):
    gm = cast.gm
    tracker, fallen = {"qwixalted": ("damage", 3), "xceptional": ("Grace", 0)}[cast.table.game]
    for value in (fallen, 1):
        gm.do("track", foe.pk, tracker=tracker, to=value)
    healing = last(cast)
    hit(cast, foe)
    take_back(gm, healing)
    gm.do("track", foe.pk, tracker=tracker, to=1)
    take_back(gm, cast.ana.roll())
    assert waiting() == []


@only_qwixalted
def test_an_npc_who_is_downed_by_losing_boxes_drops_its_hits_for_good(cast, foe):
    cast.gm.do("track", foe.pk, tracker="damage", to=2)
    hit(cast, foe)
    for health in (2, 3):
        cast.gm.do("change-npc", foe.pk, name="Marine", health=health)
        assert waiting() == []
    take_back(cast.gm, cast.ana.roll())
    assert waiting() == []


def test_a_character_who_is_downed_by_losing_boxes_drops_their_hits(qwixalted):
    ben = qwixalted.ben
    ben.do("track", ben.character_id, tracker="damage", to=2)
    hit(qwixalted, ben.character)
    ben.edit("basics", ben.character, "health", 2)
    assert waiting() == []


def test_a_voided_answer_is_not_asked_again_once_its_request_is_withdrawn(qwixalted):
    gm, answers = qwixalted.gm, []
    gm.do("ask", skill="Dodge")
    request = last(qwixalted)
    for prompt in waiting():
        gm.do("answer", prompt.pk)
        answers.append(last(qwixalted))
    gm.do("put-away", request.number)
    take_back(gm, answers[0])
    gm.do("put-away", request.number)
    withdrawal = last(qwixalted)
    take_back(gm, answers[1])
    assert waiting() == []
    take_back(gm, withdrawal)
    assert len(waiting()) == 2
