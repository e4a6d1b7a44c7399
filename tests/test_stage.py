"""Who is on stage and in play, and what the GM does to many characters at once."""

import re

import pytest

from sheets.models import Combatant, Complication, Prompt
from tests.entries import arithmetic, take_back
from tests.listening import Listener

HARM = {"qwixalted": ("damage", 3), "xceptional": ("Rage", 0)}
"""A tracker, and a value of it that fells a quick NPC and hurts anyone."""


def hurt(cast, character_id):
    tracker, value = HARM[cast.table.game]
    cast.gm.do("track", character_id, tracker=tracker, to=value)


def turn():
    return Combatant.objects.get(has_turn=True).character_id


def asked():
    return [prompt.character_id for prompt in Prompt.objects.filter(closed=False)]


def test_an_npc_off_stage_is_in_no_picker_or_preview_until_it_is_brought_on(cast):
    gm = cast.gm
    (ghost,) = gm.add_npcs("Ghost")
    gm.start_fight()

    def places_that_name_it():
        page = gm.get("table").text
        sent = [
            re.sub(r"<article.*?</article>", "", page),
            gm.get("start-fight").text,
            gm.get("preview-complication", name="Fog").text,
            gm.get("attack", cast.ana.character_id).text,
        ]
        return ["Ghost" in place for place in sent]

    gm.do("off-stage", ghost.pk)
    assert (places_that_name_it(), "Ghost" in gm.get("off-stage-list").text) == ([False] * 4, True)
    assert cast.ana.get("sheet", ghost.pk).status_code == 404
    gm.do("off-stage", ghost.pk, back=1)
    assert (places_that_name_it(), gm.npcs()[0].hidden) == ([True] * 4, True)


def test_an_npc_off_stage_cannot_be_complicated_attacked_or_put_in_a_fight(cast):
    gm, ana = cast.gm, cast.ana.character_id
    (ghost,) = gm.add_npcs("Ghost")
    gm.do("off-stage", ghost.pk)
    gm.start_fight()
    assert not Combatant.objects.filter(character=ghost).exists()
    refusals = [
        gm.post("join-fight", ghost.pk),
        gm.post("attack", ana, attack="Strike", target=ghost.pk),
        gm.post("attack", ghost.pk, attack="Strike", target=ana),
    ]
    assert [refusal.text for refusal in refusals] == ["Ghost is off stage."] * 3
    assert gm.post("add-complication", name="Fog", characters=[ghost.pk]).status_code == 422


@pytest.mark.parametrize("way", [("off-stage", "back"), ("hide-npc", "show")])
def test_what_an_npc_was_asked_goes_off_stage_with_it_and_comes_back(cast, way):
    (ghost,) = cast.gm.add_npcs("Ghost")
    cast.gm.do("ask", skill="Dodge", characters=[ghost.pk])
    cast.gm.do("off-stage", ghost.pk)
    assert asked() == []
    cast.gm.do(way[0], ghost.pk, **{way[1]: 1})
    assert asked() == [ghost.pk]


def test_one_tap_clears_the_fallen_and_undoing_it_gives_them_their_places_back(cast):
    gm = cast.gm
    first, second, _ = gm.add_npcs("Mook", count=3)
    gm.start_fight()
    assert gm.post("clear-fallen").text == "No NPC has fallen."
    for fallen in (first.pk, second.pk, cast.ana.character_id):
        hurt(cast, fallen)
    gm.do("clear-fallen")
    assert [npc.off_stage for npc in gm.npcs()] == [True, True, False]
    assert "cleared away Mook 1" in cast.ben.log()
    assert not cast.ana.character.off_stage
    take_back(gm, cast.events(kind="fallen_cleared").get())
    assert [(npc.off_stage, npc.hidden) for npc in gm.npcs()] == [(False, False)] * 3
    assert Combatant.objects.count() == 5


def test_one_tap_heals_those_in_play_and_can_be_undone(cast):
    gm, ana, ben = cast.gm, cast.ana.character_id, cast.ben.character_id
    everyone = ana, ben, gm.add_npcs("Mook")[0].pk

    def conditions():
        return [gm.get("member", who).context["condition"] for who in everyone]

    unhurt = conditions()
    for who in everyone:
        hurt(cast, who)
    before = conditions()
    gm.do("sit-out", ben)
    gm.do("heal-party")
    assert conditions() == [unhurt[0], *before[1:]] != before
    take_back(gm, cast.events(kind="party_healed").get())
    assert conditions() == before


def test_someone_sitting_out_loses_their_turn_and_is_not_asked_or_awarded(cast):
    gm, ana, ben = cast.gm, cast.ana, cast.ben
    gm.start_fight()
    ana.do("sit-out", ana.character_id)
    gm.do("ask", skill="Dodge")
    gm.do("award", points=2)
    assert (turn(), asked(), ana.character.experience) == (ben.character_id, [ben.character_id], 0)
    ana.do("sit-out", ana.character_id, back=1)
    gm.do("next-turn", Combatant.objects.get(has_turn=True).pk)
    assert turn() == ana.character_id


def test_only_a_player_sits_out_and_only_an_npc_leaves_the_stage(cast):
    (npc,) = cast.gm.add_npcs("Mook")
    assert cast.gm.post("sit-out", npc.pk).text == "An NPC goes off stage instead."
    assert cast.gm.post("off-stage", cast.ana.character_id).status_code == 409


def test_a_one_roll_complication_waits_only_for_those_in_play_and_in_view(cast):
    gm = cast.gm
    gm.stock(2)
    _, away, seen = gm.add_npcs("Mook", count=3)
    gm.do("off-stage", away.pk)
    gm.do("hide-npc", seen.pk, show=1)
    gm.do("sit-out", cast.ben.character_id)
    gm.complicate("Flash", next_roll_only="on")
    cast.ana.roll()
    assert not Complication.objects.get().cleared
    gm.character_id = seen.pk
    gm.roll()
    assert Complication.objects.get().cleared


def test_a_one_roll_complication_that_is_used_up_leaves_the_open_sheets_of_the_absent(cast):
    cast.gm.do("sit-out", cast.ben.character_id)
    cast.gm.complicate("Flash", next_roll_only="on")
    stream = Listener(cast.ben)
    cast.ana.roll()
    assert "Nothing is in your way" in stream.hear()


def test_help_passes_only_between_two_on_one_side_who_are_standing(qwixalted):
    gm, ana, ben = qwixalted.gm, qwixalted.ana.character_id, qwixalted.ben.character_id
    first, second, fallen, away = (npc.pk for npc in gm.add_npcs("Mook", count=4))
    gm.start_fight()
    hurt(qwixalted, fallen)
    gm.do("off-stage", away)
    for helper, friend in [
        (ana, first),
        (first, ana),
        (fallen, first),
        (first, fallen),
        (first, away),
    ]:
        assert "cannot lend" in gm.post("help", helper, friend=friend).text
    gm.do("help", ana, friend=ben)
    gm.do("help", first, friend=second)
    assert Complication.objects.count() == 2


@pytest.mark.parametrize("put_away_by", ["a tap", "the next request"])
def test_a_request_put_away_for_the_unconscious_returns_only_if_that_fall_is_undone(
    xceptional, put_away_by
):
    gm, ben = xceptional.gm, xceptional.ben.character_id

    def set_rage(value):
        gm.do("track", ben, tracker="Rage", to=value)
        return xceptional.events().last()

    gm.do("ask", skill="Dodge", characters=[ben])
    request, _, _, knockout = xceptional.events().last(), *map(set_rage, (0, 1, 0))
    if put_away_by == "a tap":
        gm.do("put-away", request.number)
    else:
        gm.do("ask", skill="Dodge", characters=[xceptional.ana.character_id])
    set_rage(1)
    take_back(gm, set_rage(0))
    assert ben not in asked()
    take_back(gm, knockout)
    xceptional.ben.do("answer", request.prompts.get().pk)


def test_an_ambush_gives_a_one_roll_complication_to_foes_and_party_alike(qwixalted):
    qwixalted.gm.add_npcs("Mook")
    qwixalted.gm.complicate("Flash", next_roll_only="on")
    qwixalted.gm.start_fight()
    rolls = qwixalted.events(kind="initiative_roll")
    assert ["Flash" in arithmetic(roll) for roll in rolls] == [True] * 3
    assert Complication.objects.get().cleared


def test_when_nobody_can_act_the_turn_waits_with_the_fallen_and_not_the_absent(xceptional):
    gm, ana, ben = xceptional.gm, xceptional.ana.character_id, xceptional.ben.character_id
    gm.start_fight()
    hurt(xceptional, ben)
    gm.do("sit-out", ana)
    gm.do("heal-party")
    assert turn() == ben


def test_a_foe_that_an_attack_shows_takes_the_turn_from_someone_sitting_out(xceptional):
    gm, ana = xceptional.gm, xceptional.ana.character_id
    (mook,) = gm.add_npcs("Mook")
    gm.do("start-fight", characters=[ana, mook.pk])
    gm.do("off-stage", mook.pk)
    gm.do("off-stage", mook.pk, back=1)
    gm.do("sit-out", ana)
    gm.do("attack", mook.pk, attack="Strike", target=xceptional.ben.character_id)
    assert turn() == mook.pk


def test_the_log_says_whom_a_complication_hits(cast):
    ana = cast.ana.character
    cast.gm.complicate("Mud", characters=[ana.pk])
    cast.gm.complicate("Fog", characters=[ana.pk], spare="on")
    log = cast.ben.log()
    assert re.search(rf"Mud \S+ for {ana}", log)
    assert re.search(rf"Fog \S+ for everyone but {ana}", log)
