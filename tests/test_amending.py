"""Amending a roll: its dice, its odds, who may do it, and who hears of it."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from django.db import transaction

from engine.dice import FACES
from sheets.access import Viewer
from sheets.actions.rolls import complete_row
from sheets.models import Prompt, Webhook
from sheets.screens.discord import next_message
from sheets.screens.statistics import luck_at
from tests.cast import text
from tests.discord import WEBHOOK
from tests.entries import amend, arithmetic, roll_in
from tests.listening import Listener


def boost(cast):
    return "1 stunt" if cast.table.game == "qwixalted" else "1 up"


def plans_of(person, roll, *changes):
    """A roll's plan, and then its plan after each change to a chip."""
    return [roll_in(roll).plan, *(amend(person, roll, set=change).plan for change in changes)]


def assert_fair(plans, monkeypatch):
    """Over every row of dice, each plan in turn has the results of a fresh throw."""
    most, waiting, seen = max(plan.dice for plan in plans), [], [Counter() for _ in plans]
    monkeypatch.setattr(
        "sheets.actions.rolls.throw", lambda count: tuple(waiting.pop() for _ in range(count))
    )
    for faces in product(FACES, repeat=most):
        waiting[:], row = faces, ()
        for plan, results in zip(plans, seen, strict=True):
            row = complete_row(plan, row, ())
            outcome = plan.resolve(row[: plan.dice])
            results[outcome.verdict, outcome.total] += Fraction(1, 6**most)
    for plan, results in zip(plans, seen, strict=True):
        fresh = Counter()
        for outcome in map(plan.resolve, product(FACES, repeat=plan.dice)):
            fresh[outcome.verdict, outcome.total] += Fraction(1, 6**plan.dice)
        assert results == fresh


def test_an_amended_pool_has_the_odds_of_a_fresh_one(qwixalted, monkeypatch):
    ana, changes = qwixalted.ana, ("2 stunt", "0 stunt", "1 stunt", "3 difficulty", "0 difficulty")
    qwixalted.gm.complicate("Storm", weight=4)
    plans = plans_of(ana, ana.roll("Melee"), *changes)
    assert [plan.dice for plan in plans] == [2, 4, 2, 3, 2, 3]
    ana.chip("stunt", *["difficulty"] * 3)
    assert roll_in(ana.roll("Melee")).plan == plans[4]
    assert_fair(plans, monkeypatch)


@pytest.mark.parametrize("armed", [(), ("down",)], ids=["from two dice", "from one"])
def test_every_throw_amended_to_and_from_a_target_of_minus_one_is_fair(xceptional, dice, armed):
    ana, wins = xceptional.ana, Counter()
    ana.do("track", ana.character_id, tracker="Grace", to=1)
    for faces in product(FACES, repeat=2):
        with transaction.atomic():
            dice(*faces)
            ana.chip(*armed)
            ana.do("roll", ana.character_id, skill="Grace")
            event = xceptional.events().last()
            for change in ("1 down", "1 up", "0 up"):
                roll = amend(ana, event, set=change)
                wins[roll.plan.target, roll.chance] += Fraction(roll.succeeded, 36)
            assert roll.faces == faces
            transaction.set_rollback(True)
    fresh = {-1: Fraction(6, 36), 0: Fraction(11, 36), 1: Fraction(12, 36)}
    assert wins == {(target, chance): chance for target, chance in fresh.items()}


@pytest.mark.parametrize("first", [(), ("Grace",), ("Precognition",)])
def test_another_ability_meets_the_complications_that_a_fresh_roll_would(xceptional, first):
    gm, ana = xceptional.gm, xceptional.ana
    gm.complicate("Ice", ratings=["Grace"])
    gm.complicate("Calm", ratings=["Rage"])
    gm.complicate("Glare", effect="advantage", ratings=["Precognition"], skills=["Parry"])
    for skill, ability in product(("Strike", "Parry"), ("Grace", "Precognition")):
        ana.chip(*first)
        roll = ana.roll(skill)
        amended = plans_of(ana, roll, f"1 {ability}", f"0 {ability}")[1:]
        ana.chip(ability)
        assert amended == [roll_in(ana.roll(skill)).plan for _ in range(2)]


def test_a_complication_that_is_put_back_still_hits_only_its_own_ability(xceptional):
    gm, ana = xceptional.gm, xceptional.ana
    calm = gm.complicate("Calm", ratings=["Rage"])
    roll = ana.roll("Strike")
    amend(gm, roll, lift=f"complication:{calm.pk}")
    assert amend(gm, roll, complication=calm.pk).plan.target == 8
    assert amend(gm, roll, set="1 Grace").plan.shifts == ()


def test_only_missing_dice_are_thrown_and_the_last_are_set_aside(qwixalted, dice):
    ana = qwixalted.ana
    dice(1, 1, 1, 1, 1, 4, 6, 5, 2)
    roll, changes = ana.roll("Melee"), ("1 difficulty", "3 stunt", "0 stunt", "3 stunt")
    rolls = [amend(ana, roll, set=change) for change in changes]
    assert [(r.outcome.total, len(r.faces)) for r in rolls] == [(0, 6), (4, 8), (0, 8), (4, 8)]


def test_a_roll_is_amended_as_the_sheet_and_the_table_were(qwixalted):
    gm, ana = qwixalted.gm, qwixalted.ana
    rain = gm.complicate("Rain")
    roll = ana.roll("Melee")
    gm.do("clear-complication", rain.pk)
    gm.complicate("Fog")
    ana.do("track", ana.character_id, tracker="wounds", to=2)
    amend(ana, roll, set="1 stunt")
    assert arithmetic(roll) == "Dawn 6 + Stunt 1 − Rain 1 = 6 dice"


def test_the_entry_says_what_it_first_was_and_who_amended_it(qwixalted, dice):
    dice(1, 1, 1, 1, 1, 1, 6)
    roll, listener = qwixalted.ana.roll("Melee"), Listener(qwixalted.ben)
    amend(qwixalted.ana, roll, set="2 stunt")
    amend(qwixalted.gm, roll, name="Fog -1")
    was = "Amended by Ana, Morgan. It was: Failure, No successes on 6 dice"
    for read in (listener.hear(), qwixalted.ben.log(), qwixalted.ben.download("csv")):
        assert was in read
    assert arithmetic(roll) == "Dawn 6 + Stunt 2 − Fog 1 = 7 dice"


def test_an_amendment_that_changes_nothing_leaves_no_mark(cast):
    roll = cast.ana.roll()
    assert amend(cast.ana, roll, set=f"0{boost(cast)[1:]}").amendment is None
    assert "amended" not in cast.ben.log()


def test_a_player_changes_only_their_own_latest_roll_and_the_gm_any(cast):
    first, latest = cast.ana.roll(), cast.ana.roll()
    for person, roll in ((cast.ana, first), (cast.ben, latest)):
        assert "amend/" not in person.get("open-roll", roll.number).text
        for route in ("amend", "undo"):
            assert person.post(route, roll.number, set=boost(cast)).status_code == 403
    for person, roll in ((cast.gm, first), (cast.ana, latest)):
        assert "amend/" in person.get("open-roll", roll.number).text
        assert amend(person, roll, set=boost(cast)).amendment


def test_only_the_gm_adds_or_lifts_a_complication(cast):
    rain = cast.gm.complicate("Rain")
    roll = cast.ana.roll()
    for change in ({"lift": f"complication:{rain.pk}"}, {"complication": rain.pk}, {"name": "Fog"}):
        assert cast.ana.post("amend", roll.number, **change).status_code == 403
        before = arithmetic(roll)
        amend(cast.gm, roll, **change)
        assert arithmetic(roll) != before


def test_the_gm_can_turn_off_amending_and_taking_back_for_players(cast):
    roll = cast.ana.roll()
    cast.gm.do("amending")
    assert "hx-post" not in cast.ana.get("open-roll", roll.number).text
    for route in ("amend", "undo"):
        assert cast.ana.post(route, roll.number, set=boost(cast)).status_code == 403
    amend(cast.gm, roll, set=boost(cast))
    cast.gm.do("amending", allowed="on")
    cast.ana.do("undo", roll.number)


def test_a_mis_tap_stays_in_the_log_and_opens_no_earlier_roll(cast):
    first, slip = cast.ana.roll(), cast.ana.roll()
    cast.ana.do("undo", slip.number)
    assert "Voided" in cast.ben.log()
    assert cast.ana.post("undo", first.number).status_code == 403
    assert cast.gm.post("amend", slip.number, set=boost(cast)).status_code == 409


def test_a_player_cannot_take_back_what_the_gm_rolled_for_them(cast):
    cast.gm.character_id = cast.ana.character_id
    assert cast.ana.post("undo", cast.gm.roll().number).status_code == 403


def test_initiative_cannot_be_amended(cast):
    cast.gm.start_fight()
    for kind in ("initiative", "initiative_roll"):
        entry = cast.events(kind=kind).first()
        assert cast.gm.post("amend", entry.number, set=boost(cast)).status_code == 409


def test_real_dice_ask_only_for_the_faces_that_are_missing(qwixalted):
    ana = qwixalted.ana
    qwixalted.gm.do("real-dice", allowed="on")
    ana.chip("stunt")
    roll = ana.roll("Melee", faces="1111114")
    assert "Throw 2 more dice" in text(ana.post("amend", roll.number, set="3 stunt"))
    assert "2 dice, not 1" in ana.post("amend", roll.number, set="3 stunt", faces="6").text
    assert roll_in(roll).amendment is None
    assert amend(ana, roll, set="3 stunt", faces="6 5").outcome.total == 4
    assert [amend(ana, roll, set=f"{n} stunt").outcome.total for n in (0, 3)] == [0, 4]


def test_typed_faces_never_replace_the_servers_dice(qwixalted):
    qwixalted.gm.do("real-dice", allowed="on")
    roll = qwixalted.ana.roll("Melee")
    assert amend(qwixalted.ana, roll, set="1 stunt", faces="6").faces == (1,) * 7


def test_statistics_count_each_die_and_the_roll_once(qwixalted, dice):
    dice(1, 1, 1, 1, 1, 1, 6, 5)
    roll = qwixalted.ana.roll("Melee")
    for change in ("2 stunt", "0 stunt", "1 stunt"):
        amend(qwixalted.ana, roll, set=change)
    luck = luck_at(qwixalted.table, Viewer())[0]
    assert list(luck.faces.counts) == [6, 0, 0, 0, 1, 1]
    assert (luck.successes.won, luck.successes.expected) == (1, Fraction(127, 128))


UNSTEADY = re.compile(r"\b[0-9a-f]{11}\b|\d\d:\d\d[:.\d]*|\b[A-Za-z0-9]{64}\b")
"""An event's stamp, a time of day, or a CSRF token."""
DOWNLOADS = ("csv", "markdown")


def everything_sent(cast, person, prompt, faces, dice):
    """All that a person gets while Ana answers a request, has it amended, and takes it back."""
    gm, ana, sent = cast.gm, cast.ana, []
    with transaction.atomic():
        live = Listener(person)
        dice(*faces)
        own = [ana.do("answer", prompt.pk)]
        number = cast.events(kind="roll").last().number
        own.append(ana.do("amend", number, set=boost(cast)))
        gm.do("amend", number, name="Fog")
        tries = [
            person.post("amend", number, set="1 no-such-chip"),
            person.post("amend", number, name="Fog"),
            person.post("damage", number, amount=1),
            person.get("open-roll", number),
            person.get("sheet", person.character_id),
            person.get("recap"),
            person.get("full-log"),
            person.get("statistics"),
        ]
        sent += [live.hear(), Listener(person, after=0).hear(), *map(person.download, DOWNLOADS)]
        own.append(ana.do("undo", number))
        sent += [f"{r.status_code} {r.text}" for r in tries + own * (person is ana)]
        sent += [live.hear(), next_message(Webhook.objects.get())[0]]
        transaction.set_rollback(True)
    return [UNSTEADY.sub("", part) for part in sent]


@pytest.mark.parametrize(
    ("visibility", "role", "is_told"),
    [
        ("blind", "ana", False),
        ("blind", "ben", False),
        ("private", "ben", False),
        ("private", "ana", True),
    ],
)
def test_what_is_sent_of_a_secret_roll_does_not_depend_on_its_dice(
    cast, dice, visibility, role, is_told
):
    cast.gm.do("discord", url=WEBHOOK)
    skill = "Melee" if cast.table.game == "qwixalted" else "Strike"
    cast.gm.do("ask", skill=skill, visibility=visibility, characters=[cast.ana.character_id])
    throws = {
        "qwixalted": [(1,) * 7, (6,) * 7, (1,) * 6 + (4,)],
        "xceptional": [(5, 5), (6, 6), (4, 4)],
    }
    failed, *others = (
        everything_sent(cast, getattr(cast, role), Prompt.objects.get(), faces, dice)
        for faces in throws[cast.table.game]
    )
    for other in others:
        assert (other != failed) == is_told, set(other) ^ set(failed)
