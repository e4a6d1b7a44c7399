"""The built-in adventures, played by the ready-made characters through the real routes."""

from random import Random

import pytest
from django.db import transaction

from sheets.events.codec import question_of
from sheets.events.prompts import Harm
from sheets.games.adventures import adventure_of
from sheets.games.registry import game_of
from sheets.models import Prompt, Table
from tests.cast import text

FIGHTS = 20


def settle_hits(gm, game):
    """Defences are rolled. A victim gives up their best ability. An attacker takes the worst."""
    while prompt := Prompt.objects.filter(closed=False, answer=None).first():
        if not isinstance(harm := question_of(prompt), Harm):
            gm.do("answer", prompt.pk)
            continue
        victim = game.character(gm.table.pk, prompt.victim_id)
        left = {t.key: t.value for t in game.trackers(victim) if t.key in harm.trackers}
        choose = max if prompt.character_id == prompt.victim_id else min
        gm.do("harm", prompt.pk, tracker=choose(left, key=left.get))


def fight(gm, source):
    """Four heroes use no Charm or Stunt, and go for the mooks first. Foes strike at random.

    Returns how many heroes are left standing, and the round.
    """
    game, away = game_of(gm.table), source.choice(gm.table.characters.filter(is_npc=False))
    fighters = gm.table.characters.filter(off_stage=False).exclude(pk=away.pk)
    gm.do("start-fight", characters=[fighter.pk for fighter in fighters])
    for _ in range(200):
        cast = game.cast(gm.table.pk)
        standing = [c for c in cast.values() if c.pk != away.pk and not game.combat.is_fallen(c)]
        heroes, foes = ([c for c in standing if c.is_npc == side] for side in (False, True))
        if not (heroes and foes):
            return len(heroes), Table.objects.get(pk=gm.table.pk).round
        turn = gm.table.combatants.get(has_turn=True)
        actor = cast[turn.character_id]
        target = source.choice(heroes) if actor.is_npc else foes[-1]
        gm.do("attack", actor.pk, attack=gm.attacks(actor.pk)[0], target=target.pk)
        settle_hits(gm, game)
        gm.post("next-turn", turn.pk)
    raise AssertionError("The fight never ends.")


@pytest.fixture
def finale(cast, monkeypatch):
    """All five ready-made characters, in the last scene, with fair seeded dice."""
    source = Random(6)
    monkeypatch.setattr(
        "sheets.actions.rolls.throw", lambda n: tuple(source.randint(1, 6) for _ in range(n))
    )
    for index in (2, 3, 4):
        cast.gm.stock(index)
    cast.gm.do("add-adventure")
    for scene in cast.table.scenes.all():
        cast.gm.do("begin-scene", scene.pk)
        for handout in scene.handouts.all():
            cast.gm.do("show-handout", handout.pk)
    return source


def test_an_adventure_is_added_once_and_plays_to_its_end(cast, finale):
    written = adventure_of(cast.table.game)
    for thing in (*cast.table.scenes.all(), *cast.table.handouts.all(), *cast.gm.npcs()):
        thing.clean_fields(["table", "seat", "scene", "begun_at", "flat_rating", "band", "armed"])

    assert [scene.title for scene in written.scenes if scene.title not in cast.ana.log()] == []
    assert written.scenes[0].handouts[0].title in text(cast.ana.get("notes"))
    assert "here already" in cast.gm.post("add-adventure").text
    assert fight(cast.gm, finale)[1] > 1


@pytest.mark.slow
def test_the_heroes_mostly_win_and_sometimes_one_falls(cast, finale):
    results = []
    for _ in range(FIGHTS):
        with transaction.atomic():
            results.append(fight(cast.gm, finale))
            transaction.set_rollback(True)

    standing, rounds = zip(*results, strict=True)
    assert sum(map(bool, standing)) >= 0.85 * FIGHTS, results
    assert 0.15 * FIGHTS <= sum(count < 4 for count in standing) <= 0.75 * FIGHTS, results
    assert 2.5 <= sum(rounds) / FIGHTS <= 6, results
