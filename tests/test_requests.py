import re

from sheets.events.codec import question_of
from sheets.models import Prompt
from tests.cast import text
from tests.entries import arithmetic


def asked_of(person):
    return Prompt.objects.filter(character_id=person.character_id).latest("pk")


def sheet(person):
    return person.get("sheet", person.character_id).text


def test_everyone_gets_a_prompt_with_their_own_odds_chips_included(qwixalted):
    qwixalted.gm.do("ask", skill="Melee", complication="Glare", weight=2)
    qwixalted.ana.chip("stunt")
    assert "Answer: roll Melee, 5 dice, 97%" in sheet(qwixalted.ana)
    assert "Answer: roll Melee, 1 die, 50%" in sheet(qwixalted.ben)
    qwixalted.ana.do("answer", asked_of(qwixalted.ana).pk)
    assert "Dawn 6 + Stunt 1 − Glare 2 = 5 dice" in qwixalted.ben.log()
    assert qwixalted.ana.odds("Melee").startswith("6 dice")


def test_the_gm_sees_the_answers_and_who_is_missing_and_can_roll_for_them(qwixalted, dice):
    gm = qwixalted.gm
    gm.do("ask", skill="awareness")
    dice(4)
    qwixalted.ana.do("answer", asked_of(qwixalted.ana).pk)
    assert "Oru of the Ford Success 1 success Nine Winters Magpie Roll for" in text(gm.get("table"))
    gm.do("answer", asked_of(qwixalted.ben).pk)
    assert "Answer:" not in sheet(qwixalted.ben)
    assert "Done" in text(gm.get("table"))


def test_only_the_chosen_are_asked_and_each_answers_once(qwixalted):
    qwixalted.gm.do("ask", skill="Lore", characters=[qwixalted.ana.character_id])
    prompt = Prompt.objects.get()
    assert qwixalted.ben.post("answer", prompt.pk).status_code == 403
    assert [qwixalted.ana.post("answer", prompt.pk).status_code for _ in range(2)] == [200, 409]
    assert qwixalted.events(kind="roll").count() == 1


def answering_buttons(person):
    """The skills whose buttons answer a prompt, and the address of each."""
    button = r'hx-post="([^"]*)" aria-description[^>]*aria-label="Roll ([^,]*),'
    return {skill: url for url, skill in re.findall(button, sheet(person))}


def test_the_skills_own_button_answers_the_oldest_request_with_its_odds(qwixalted):
    gm, ana = qwixalted.gm, qwixalted.ana
    gm.do("ask", skill="Melee", complication="Glare", weight=2, characters=[ana.character_id])
    oldest = asked_of(ana)
    gm.do("ask", skill="Melee", characters=[ana.character_id])
    assert answering_buttons(ana) == {"Melee": ana.url("answer", oldest.pk)}
    assert [ana.odds(skill)[:6] for skill in ("Melee", "Archery")] == ["4 dice", "6 dice"]
    assert answering_buttons(qwixalted.ben) == {}
    ana.do("answer", oldest.pk)
    assert answering_buttons(ana) == {"Melee": ana.url("answer", asked_of(ana).pk)}


def test_the_unskilled_button_answers_for_someone_without_the_skill(xceptional):
    xceptional.gm.do("ask", other="Juggling", rating="Grace")
    assert list(answering_buttons(xceptional.ana)) == ["Unskilled Grace"]


def ticked_for_a_fight(gm):
    return {int(pk) for pk in re.findall(r'value="(\d+)" checked', gm.get("start-fight").text)}


def test_an_unclaimed_character_is_not_asked_or_ticked_for_a_fight_unless_chosen(cast):
    gm, played = cast.gm, {cast.ana.character_id, cast.ben.character_id}
    gm.character_id = gm.stock(2).pk
    (npc,) = gm.add_npcs("Bandit")
    gm.do("ask", skill="Dodge")
    assert {prompt.character_id for prompt in Prompt.objects.all()} == played
    assert ticked_for_a_fight(gm) == played | {npc.pk}
    gm.do("ask", skill="Dodge", characters=[gm.character_id])
    assert asked_of(gm)


def test_a_gm_with_no_players_asks_and_ticks_the_prepared_characters(cast):
    party = {cast.ana.character_id, cast.ben.character_id}
    for character_id in party:
        cast.gm.do("hand-over", character_id)
    cast.gm.do("ask", skill="Dodge")
    assert {prompt.character_id for prompt in Prompt.objects.all()} == party
    assert ticked_for_a_fight(cast.gm) == party


def test_a_withdrawn_request_cannot_be_answered(cast):
    cast.gm.do("ask", skill="Dodge")
    cast.gm.do("put-away", asked_of(cast.ana).origin.number)
    assert cast.ana.post("answer", asked_of(cast.ana).pk).status_code == 409
    assert "withdrew the request for Dodge" in cast.ana.log()


def test_someone_without_the_skill_rolls_unskilled_with_the_ability_that_the_gm_named(xceptional):
    xceptional.gm.do("ask", other="ENGINEERING", rating="Grace")
    for person in (xceptional.ana, xceptional.ben):
        person.do("answer", asked_of(person).pk)
    assert [arithmetic(event) for event in xceptional.events(kind="roll")] == [
        "Precognition 2 × Rank 1 = target 2",
        "Grace 4 − Unskilled 1 = target 3",
    ]


def test_a_skill_that_nobody_has_needs_an_ability(xceptional):
    assert "Choose the ability" in xceptional.gm.post("ask", other="Juggling").text


def test_a_help_die_bears_the_helpers_name_and_is_spent_once(qwixalted):
    ana, ben = qwixalted.ana, qwixalted.ben
    ben.do("help", ben.character_id, friend=ana.character_id)
    assert ben.post("help", ben.character_id, friend=ana.character_id).status_code == 409
    assert "Help from Nine Winters Magpie +1" in sheet(ana)
    assert [arithmetic(ana.roll("Melee")) for _ in range(2)] == [
        "Dawn 6 + Help from Nine Winters Magpie 1 = 7 dice",
        "Dawn 6 = 6 dice",
    ]


def test_nobody_helps_themselves_and_xceptional_has_no_help(qwixalted, xceptional):
    for helper, friend in ((qwixalted.ana, qwixalted.ana), (xceptional.ana, xceptional.ben)):
        assert (
            helper.post("help", helper.character_id, friend=friend.character_id).status_code == 409
        )


def test_a_new_request_puts_away_the_finished_ones_and_keeps_the_rest(qwixalted):
    gm, ana = qwixalted.gm, qwixalted.ana
    for skill, asked in (("Lore", []), ("Sail", [ana.character_id])):
        gm.do("ask", skill=skill, characters=asked)
        ana.do("answer", asked_of(ana).pk)
    gm.do("ask", skill="Ride")
    showing = {question_of(prompt).skill for prompt in Prompt.objects.filter(closed=False)}
    assert showing == {"Lore", "Ride"}


def test_the_gm_is_not_left_waiting_for_someone_who_cannot_roll(xceptional):
    gm, ana, ben = xceptional.gm, xceptional.ana, xceptional.ben
    gm.do("ask", skill="Dodge")
    ben.do("track", ben.character_id, tracker="Grace", to=0)
    ana.do("answer", asked_of(ana).pk)
    page = text(gm.get("table"))
    assert "Penny Parallax Unconscious" in page
    assert ("Done" in page, "Roll for" in page) == (True, False)
    gm.do("put-away", asked_of(ana).origin.number)
    assert "withdrew" not in ana.log()


def test_a_choice_of_skills_is_answered_by_any_of_their_buttons_and_no_other(qwixalted, dice):
    gm, ana, ben = qwixalted.gm, qwixalted.ana, qwixalted.ben
    gm.do("ask", choice=["Lore", "Melee"])
    assert set(answering_buttons(ana)) == {"Lore", "Melee"}
    assert "Answer: roll Melee, 6 dice" in sheet(ana)
    assert ana.post("answer", asked_of(ana).pk, skill="Sail").status_code == 409
    for person, face in ((ana, 6), (ben, 4)):
        dice(face)
        person.do("answer", asked_of(person).pk, skill="Lore")
    page = text(gm.get("table"))
    assert "Oru of the Ford · Lore Success 2 successes" in page
    assert "3 successes in all" in page


def test_any_skill_is_answered_by_every_button(cast):
    cast.gm.do("ask", any_skill="on")
    assert answering_buttons(cast.ana).keys() == cast.ana.buttons().keys()
    cast.ana.do("answer", asked_of(cast.ana).pk, skill=cast.ana.key("Dodge"))
    assert f"{cast.ana.character} · Dodge" in cast.ben.log()


def test_each_skill_of_a_choice_is_rolled_unskilled_with_its_own_ability(xceptional):
    xceptional.gm.do("ask", choice=["Strike", "Engineering"])
    assert set(answering_buttons(xceptional.ben)) == {"Strike", "Unskilled Precognition"}


def test_a_hit_from_a_hidden_foe_is_from_something_and_comes_before_requests(xceptional):
    gm, ana = xceptional.gm, xceptional.ana
    gm.do("ask", skill="Dodge")
    (lurker,) = gm.add_npcs("Lurker")
    gm.do("hide-npc", lurker.pk)
    gm.do("attack", lurker.pk, attack="Strike", target=ana.character_id)
    assert "Something hits you!" in text(ana.get("sheet", ana.character_id))
    page = text(gm.get("table"))
    assert page.index("Hit by something") < page.index("The GM asks")
