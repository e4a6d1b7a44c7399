"""Contests: two rolls, one winner, and what each side may learn."""

import re

import pytest

from engine.chance import percent
from sheets.events.codec import payload_of
from sheets.events.wording import sentence
from sheets.models import Prompt
from tests.cast import text
from tests.engine.test_contest import enumerated, products_under, successes
from tests.entries import amend, arithmetic, take_back
from tests.test_kept_hidden import Audience, lurker_at
from tests.test_requests import sheet


def call(person, first, second, skill, **more):
    person.do("contest", first=first, second=second, first_skill=skill, **more)
    return list(Prompt.objects.order_by("pk"))[-2:]


def play(cast, dice, prompts, *throws):
    for prompt, faces in zip(prompts, throws, strict=True):
        dice(*faces)
        cast.gm.do("answer", prompt.pk)
    return list(cast.events(kind="roll"))[-2:]


def results(cast):
    standing = cast.events(kind="contest_settled", undone=False)
    return [str(sentence(payload_of(event))) for event in standing]


def in_view(cast, **numbers):
    (npc,) = cast.gm.add_npcs("Varo", **numbers)
    cast.gm.do("hide-npc", npc.pk, show=1)
    return npc.pk


def test_one_entry_names_the_winner_and_neither_roll_is_called_a_success(qwixalted, dice):
    ana, ben = qwixalted.ana, qwixalted.ben
    prompts = call(ana, ana.character_id, ben.character_id, "Melee", second_skill="Dodge")
    assert "Dodge Contest against Oru of the Ford" in text(ben.get("sheet", ben.character_id))
    assert ana.post("answer", prompts[1].pk).status_code == 403
    play(qwixalted, dice, prompts, (6, 5, 1, 1, 1, 4), (4,))
    assert results(qwixalted) == [
        "Oru of the Ford wins the contest against Nine Winters Magpie by 3"
    ]
    assert "Success" not in ben.log()
    assert not Prompt.objects.filter(closed=False)


def test_amending_or_voiding_either_roll_corrects_the_result(qwixalted, dice):
    gm, ana, ben = qwixalted.gm, qwixalted.ana, qwixalted.ben
    prompts = call(gm, ana.character_id, ben.character_id, "Melee")
    first, second = play(qwixalted, dice, prompts, (4, 1, 1, 1, 1, 6), (4,))
    amend(gm, first, name="Mud")
    assert results(qwixalted) == ["Oru of the Ford ties with Nine Winters Magpie"]
    take_back(gm, second)
    assert results(qwixalted) == []
    dice(6)
    ben.do("answer", prompts[1].pk)
    assert results(qwixalted) == [
        "Nine Winters Magpie wins the contest against Oru of the Ford by 1"
    ]


@pytest.mark.parametrize(
    ("first", "second", "result"),
    [
        ((2, 3), (1, 6), "Mother Rivet wins the contest against Penny Parallax by 6"),
        ((4, 5), (1, 6), "Penny Parallax wins the contest against Mother Rivet"),
        ((4, 5), (5, 5), "Mother Rivet ties with Penny Parallax"),
    ],
)
def test_in_xceptional_the_higher_success_wins(xceptional, dice, first, second, result):
    prompts = call(
        xceptional.gm, xceptional.ana.character_id, xceptional.ben.character_id, "Strike"
    )
    play(xceptional, dice, prompts, first, second)
    assert results(xceptional) == [result]


def test_someone_without_the_skill_rolls_unskilled(xceptional, dice):
    ana, ben = xceptional.ana, xceptional.ben
    prompts = call(ana, ana.character_id, ben.character_id, "Engineering")
    assert "Unskilled" in arithmetic(play(xceptional, dice, prompts, (), ())[1])


def test_the_gm_sees_the_chances_that_enumeration_gives(cast):
    gm, ana, ben = cast.gm, cast.ana, cast.ben
    gm.complicate("Rain", weight=1)
    ours, theirs = ("Lore", "Melee") if cast.table.game == "qwixalted" else ("Strike", "Strike")
    sides = {"first": ana.character_id, "second": ben.character_id}
    preview = gm.get("contest-chances", **sides, first_skill=ours, second_skill=theirs)
    sizes = [
        int(re.search("-?[0-9]+", odds.replace("−", "-"))[0])
        for odds in (ana.odds(ours), ben.odds(theirs))
    ]
    every_result = successes if cast.table.game == "qwixalted" else products_under
    expected = enumerated(*map(every_result, sizes))
    assert re.findall(r"[<>]?\d+%", text(preview)) == [percent(share) for share in expected]


def test_players_learn_who_won_but_not_an_npcs_secret_dice_or_the_margin(qwixalted, dice):
    audience, npc = Audience(qwixalted), in_view(qwixalted, dice=2)
    prompts = call(qwixalted.gm, qwixalted.ana.character_id, npc, "Melee", secret_dice="on")
    play(qwixalted, dice, prompts, (4, 1, 1, 1, 1, 1), (6, 6))
    assert results(qwixalted) == ["Varo wins the contest against Oru of the Ford"]
    assert audience.told_of("wins the contest") >= {"sheet", "streams", "discord"}
    for secret in ("showing 6", "4 successes", "Ford by"):
        assert audience.told_of(secret) == set()


def test_a_hidden_rival_is_only_something(qwixalted, dice):
    gm, ana, audience = qwixalted.gm, qwixalted.ana, Audience(qwixalted)
    lurker = lurker_at(qwixalted)
    assert "Lurker" not in ana.get("contest").text
    asked = {"first": ana.character_id, "first_skill": "Awareness"}
    refusals = {ana.post("contest", **asked, second=pk).text for pk in (lurker, 10**6)}
    assert len(refusals) == 1
    prompts = call(gm, lurker, ana.character_id, "Stealth", second_skill="Awareness")
    assert "Contest against something" in sheet(ana)
    play(qwixalted, dice, prompts, (6,), ())
    assert results(qwixalted) == ["Something wins the contest against Oru of the Ford"]
    again, _ = call(gm, lurker, ana.character_id, "Stealth", second_skill="Awareness")
    gm.do("put-away", again.origin.number)
    assert "called off the contest" in ana.log()
    assert "Stealth" not in ana.log()
    assert audience.told_of("Lurker") == set()


def test_nobody_contests_themselves_or_someone_off_stage(cast):
    gm, own, npc = cast.gm, cast.ana.character_id, in_view(cast)
    gm.do("off-stage", npc)
    assert "Varo" not in gm.get("contest").text
    for rival, reason in ((npc, "no longer on stage"), (own, "two different")):
        assert reason in gm.post("contest", first=own, second=rival, first_skill="Dodge").text
