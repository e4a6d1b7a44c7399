from sheets.models import Prompt
from tests.cast import text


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


def test_a_withdrawn_request_cannot_be_answered(cast):
    cast.gm.do("ask", skill="Dodge")
    cast.gm.do("put-away", asked_of(cast.ana).origin.number)
    assert cast.ana.post("answer", asked_of(cast.ana).pk).status_code == 409
    assert "withdrew the request for Dodge" in cast.ana.log()


def test_someone_without_the_skill_rolls_unskilled_with_the_ability_that_the_gm_named(xceptional):
    xceptional.gm.do("ask", other="ENGINEERING", rating="Grace")
    for person in (xceptional.ana, xceptional.ben):
        person.do("answer", asked_of(person).pk)
    assert [event.details["arithmetic"] for event in xceptional.events(kind="roll")] == [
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
    assert [ana.roll("Melee").details["arithmetic"] for _ in range(2)] == [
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
    showing = {prompt.details["skill"] for prompt in Prompt.objects.filter(closed=False)}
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
