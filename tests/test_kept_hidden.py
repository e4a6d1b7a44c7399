"""A foe that is kept hidden is given away by nothing but its blows."""

import re
from html import unescape

import pytest
from django.db import transaction

from sheets.models import Combatant, Prompt, Webhook
from sheets.screens.discord import next_message
from sheets.tokens import SCREEN
from tests.cast import text
from tests.discord import WEBHOOK
from tests.entries import take_back
from tests.listening import Listener

ATTACKS = {"qwixalted": "unarmed", "xceptional": "Strike"}
HARM = {"qwixalted": ("damage", 3), "xceptional": ("Rage", 0)}


class Audience:
    """Everything that Ana, the room and Discord can be sent, from now on."""

    def __init__(self, cast):
        self.cast = cast
        cast.gm.do("discord", url=WEBHOOK)
        self.streams = Listener(cast.ana), Listener(cast.stranger, "display")

    def pages(self):
        ana, own = self.cast.ana, self.cast.ana.character_id
        return {
            "sheet": ana.get("sheet", own).text,
            "targets": ana.get("attack", own).text,
            "picker": ana.get("pick").text,
            "table screen": ana.get("watch", SCREEN.token(ana.table)).text,
            "recap": ana.get("recap").text,
            "full log": ana.get("full-log").text,
            "statistics": ana.get("statistics").text,
            "markdown": ana.download("markdown"),
            "discord": next_message(Webhook.objects.get())[0],
        }

    def everything(self):
        streams = "".join(stream.hear() for stream in self.streams)
        return self.pages() | {"streams": streams, "csv": self.cast.ana.download("csv")}

    def reading(self):
        """The pages' words, without the times of day."""
        return {
            name: re.sub(r"\d\d?:\d\d", "", unescape(re.sub(r"<[^>]*>", " ", page))).split()
            for name, page in self.pages().items()
        }

    def told_of(self, words):
        return {name for name, sent in self.everything().items() if words in sent}


def lurker_at(cast):
    (lurker,) = cast.gm.add_npcs("Lurker")
    cast.gm.do("hide-npc", lurker.pk)
    return lurker.pk


def end_turn(cast):
    cast.gm.do("next-turn", Combatant.objects.get(has_turn=True).pk)


def evening(cast, lurker):
    """The same fight, with or without a foe who does all but strike. It pauses to be looked at."""
    gm, ana, ben = cast.gm, cast.ana.character_id, cast.ben.character_id
    tracker, fallen = HARM[cast.table.game]
    also = [lurker] if lurker else []
    mook = gm.add_npcs("Mook")[0].pk
    gm.start_fight()
    gm.complicate("Flash", next_roll_only="on")
    gm.complicate("Fog", characters=[ben, *also], spare="on")
    gm.complicate("Mud", characters=[ana, *also], rounds=1)
    if lurker:
        gm.complicate("Limp", characters=also, rounds=1)
        gm.do("roll", lurker, skill="Dodge" if cast.table.game == "qwixalted" else "Grace")
        gm.do("move-earlier", lurker)
    yield
    for _ in range(4):
        end_turn(cast)
        yield
    gm.do("previous-turn", Combatant.objects.get(has_turn=True).pk)
    gm.do("reroll")
    if lurker:
        for route in ("leave-fight", "join-fight"):
            gm.do(route, lurker)
    yield
    for npc in (mook, *also):
        gm.do("track", npc, tracker=tracker, to=fallen)
    gm.do("clear-fallen")
    for who in (ana, ben):
        gm.do("sit-out", who)
    for _ in range(2):
        end_turn(cast)
        yield
    gm.do("end-fight")
    yield


def test_a_fight_reads_to_the_players_just_as_it_would_without_the_hidden_foe(cast):
    def played(with_lurker):
        with transaction.atomic():
            audience, readings = Audience(cast), []
            for _ in evening(cast, lurker_at(cast) if with_lurker else None):
                readings.append(audience.reading())
            assert audience.told_of("Lurker") == set()
            assert ("Lurker" in cast.gm.log(), "Limp" in cast.ana.log()) == (with_lurker, False)
            transaction.set_rollback(True)
        return readings

    for haunted, plain in zip(played(True), played(False), strict=True):
        for name, words in plain.items():
            assert haunted[name] == words, name


def test_a_hidden_foe_does_not_get_the_turn_even_when_nobody_else_can_act(cast):
    ana = cast.ana.character_id
    cast.gm.do("start-fight", characters=[lurker_at(cast)])
    cast.gm.do("join-fight", ana)
    assert Combatant.objects.get(has_turn=True).character_id == ana
    cast.gm.do("sit-out", ana)
    end_turn(cast)
    assert Combatant.objects.get(has_turn=True).character_id == ana


def test_its_blow_tells_of_the_damage_alone_and_follows_the_gms_corrections(qwixalted, dice):
    gm, ana, audience = qwixalted.gm, qwixalted.ana, Audience(qwixalted)
    (lurker,) = gm.add_npcs("Lurker", dice=12)
    gm.do("hide-npc", lurker.pk)
    gm.do("attack", lurker.pk, attack="unarmed", target=ana.character_id)
    assert audience.told_of("Something") == set()
    dice(6)
    gm.do("attack", lurker.pk, attack="unarmed", target=ana.character_id)
    blow = qwixalted.events(kind="roll").last()
    assert "Something hits Oru of the Ford for 2" in ana.log()
    gm.do("damage", blow.number, amount=1)
    assert ("for 2 Undone" in ana.log(), "for 1" in ana.log()) == (True, True)
    assert ana.character.damage == 1
    take_back(gm, blow)
    assert ("for 1 Undone" in ana.log(), ana.character.damage) == (True, 0)
    sent = "".join(audience.everything().values())
    secrets = ("Lurker", "secret roll", "Die showing", "Unarmed")
    assert ([word for word in secrets if word in sent], gm.npcs()[0].hidden) == ([], True)


@pytest.mark.parametrize("defence", [(1, 1), (5, 5)], ids=["parried", "not parried"])
def test_its_hit_is_answered_and_lands_without_its_name(xceptional, dice, defence):
    gm, ana, audience = xceptional.gm, xceptional.ana, Audience(xceptional)
    dice(1, 1, *defence)
    gm.do("attack", lurker_at(xceptional), attack="Strike", target=ana.character_id)
    assert "Something hits you!" in text(ana.get("sheet", ana.character_id))
    assert audience.told_of("Lurker") == set()
    assert "Lurker" not in ana.do("answer", Prompt.objects.get().pk).text
    assert audience.told_of("Lurker") == set()
    gm.do("harm", Prompt.objects.last().pk, tracker="Grace")
    assert "Something hits Mother Rivet for 1 Grace" in ana.log()
    assert (audience.told_of("Lurker"), audience.told_of("secret roll")) == (set(), set())


def test_open_pages_strike_out_its_blow_when_the_gm_changes_the_damage(qwixalted, dice):
    gm = qwixalted.gm
    (lurker,) = gm.add_npcs("Lurker", dice=12)
    gm.do("hide-npc", lurker.pk)
    dice(6)
    gm.do("attack", lurker.pk, attack="unarmed", target=qwixalted.ana.character_id)
    stream = Listener(qwixalted.ana)
    gm.do("damage", qwixalted.events(kind="roll").last().number, amount=0)
    assert "Undone" in stream.hear()


def test_an_attack_on_it_leaves_no_trace(cast, dice):
    gm, lurker, audience = cast.gm, lurker_at(cast), Audience(cast)
    (guard,) = gm.add_npcs("Guard")
    gm.do("hide-npc", guard.pk, show=1)
    before = audience.reading()
    dice(6, 6)
    gm.do("attack", guard.pk, attack=ATTACKS[cast.table.game], target=lurker)
    assert re.search("(hits|fells) Lurker", gm.log())
    assert (audience.reading(), audience.told_of("Lurker")) == (before, set())


def test_a_player_is_refused_just_as_for_a_character_that_does_not_exist(cast):
    ana, lurker = cast.ana, lurker_at(cast)
    cast.gm.start_fight()
    secret = cast.events(kind="initiative").last()
    place = Combatant.objects.get(character=lurker)

    def answers(who, turn, entry):
        own = ana.character_id
        routes = "join-fight leave-fight move-earlier sit-out off-stage hide-npc claim retire"
        sent = [
            *(ana.post(route, who) for route in routes.split()),
            *(ana.get(route, who) for route in ("sheet", "attack", "member", "export")),
            *(ana.post(route, turn) for route in ("next-turn", "previous-turn")),
            *(ana.post(route, entry) for route in ("undo", "reveal")),
            ana.post("attack", own, attack=ATTACKS[cast.table.game], target=who),
            ana.post("help", own, friend=who),
        ]
        return [(answer.status_code, text(answer)) for answer in sent]

    assert answers(lurker, place.pk, secret.number) == answers(10**6, 10**6, 10**6)


def test_once_it_is_shown_it_takes_its_turns_and_attacks_in_the_open(cast):
    gm, lurker = cast.gm, lurker_at(cast)
    gm.do("start-fight", characters=[cast.ana.character_id, lurker])
    gm.do("hide-npc", lurker, show=1)
    end_turn(cast)
    assert Combatant.objects.get(has_turn=True).character_id == lurker
    gm.do("attack", lurker, attack=ATTACKS[cast.table.game], target=cast.ana.character_id)
    assert "**Lurker** rolled" in cast.ana.download("markdown")
