"""What a large table costs the others: queries under the lock, odds, caches and storage."""

import tracemalloc
from contextlib import contextmanager
from itertools import count

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from engine.caching import bounded_cache
from engine.qwixalted import odds
from sheets import limits
from sheets.actions import context
from sheets.models import Character, Prompt, Table, Version
from tests.cast import Cast, text
from tests.entries import take_back
from tests.listening import Listener
from tests.photos import Upload, drawing


def queries_under_the_lock(game, size, monkeypatch):
    """Play an evening with `size` of everything, and count the queries of each action in it."""
    cast, counts, writing = Cast(game), {}, context.writing
    gm, ana, table, step = cast.gm, cast.ana, cast.table, None
    chip, skill = ("stunt", "Dodge") if game == "qwixalted" else ("up", "Dodge")

    @contextmanager
    def counting():
        with CaptureQueriesContext(connection) as queries, writing():
            yield
        counts[step] = len(queries)

    def do(route, *args, label=None, **data):
        nonlocal step
        step, before = label or route, Table.objects.get(pk=table.pk).last_event
        with monkeypatch.context() as patched:
            patched.setattr(context, "writing", counting)
            take_back(gm, *args) if route == "undo" else gm.do(route, *args, **data)
        return cast.events(number__gt=before).first()

    def do_and_undo(route, *args, **data):
        do("undo", do(route, *args, **data), label=f"undo {route}")

    party = [gm.pick(n % 5).character_id for n in range(size)]
    foes = [npc.pk for npc in gm.add_npcs("Rat", size)]
    scenes = [gm.prepare(title) for title in ("Gate", "Hall")]
    for scene in scenes:
        gm.do("prepare-npcs", scene.pk, name=scene.title, count=size)
        for n in range(size):
            gm.do("prepare-complication", scene.pk, name=f"{scene.title} {n}")
            gm.do("prepare-clock", scene.pk, name=f"{scene.title} {n}", size=4)
        scene.complications.update(in_force=True)
    do("begin-scene", scenes[0].pk, label="begin the first")
    for n in range(size):
        gm.complicate(f"Once {n}", next_roll_only=1)
        gm.complicate(f"Brief {n}", rounds=1)
        gm.do("chips", party[n], chip=chip)
        gm.do("ask", skill=skill)
    asked = do("ask", skill=skill)
    do("put-away", asked.number)
    do_and_undo("roll", ana.character_id, skill=ana.key())
    do("answer", Prompt.objects.filter(table=table, closed=False).last().pk)
    do_and_undo("heal-party")
    do_and_undo("award", points=3)
    do_and_undo("add-complication", name="Fog", characters=party)
    everyone = [ana.character_id, *party, *foes]
    do_and_undo("start-fight", characters=everyone)
    do("start-fight", characters=everyone, label="start again")
    do("reroll")
    do("join-fight", cast.ben.character_id)
    do("move-earlier", table.combatants.last().character_id)
    do("next-turn", table.combatants.get(has_turn=True).pk)
    do("hide-npc", foes[0], band=foes)
    do("end-fight")
    do("off-stage", foes[0], band=foes)
    do("sit-out", party[0])
    do("retire", party[1])
    do_and_undo("end-scene")
    do_and_undo("begin-scene", scenes[1].pk)
    do("add-npcs", name="Wolf", count=limits.NPCS_AT_ONCE)
    do("duplicate-npc", foes[0])
    do("pick", name=ana.character.name)
    do("remove-seat", cast.ben.seat.pk)
    return counts


@pytest.mark.parametrize("game", ["qwixalted", "xceptional"])
def test_no_action_makes_more_queries_at_a_larger_table(db, dice, game, monkeypatch):
    small, large = (queries_under_the_lock(game, size, monkeypatch) for size in (2, 7))
    assert large == small


def test_no_odds_are_worked_out_for_a_pool_over_the_limit(qwixalted, monkeypatch):
    gm, ana, pools, spread = qwixalted.gm, qwixalted.ana, [], odds.spread
    for module in ("odds", "house"):
        monkeypatch.setattr(
            f"engine.qwixalted.{module}.spread", lambda dice: pools.append(dice) or spread(dice)
        )
    odds.at_least.cache_clear()
    for n in range(11):
        gm.complicate(f"Glory {n}", effect="bonus", weight=10)
    gm.do("ask", skill="Melee")
    gm.get("table"), gm.get("preview-complication", name="Fog")
    assert ana.odds("Melee") == "116 dice, >99%, exceptional >99%"
    assert "at most 100 dice" in ana.post("roll", ana.character_id, skill="Melee").text
    sides = {"first": ana.character_id, "second": qwixalted.ben.character_id}
    skills = {"first_skill": "Melee", "second_skill": "Melee"}
    assert "at most 100 dice" in text(gm.get("contest-chances", **sides, **skills))
    assert max(pools) == limits.DICE_IN_A_POOL


@pytest.mark.parametrize("make", [lambda n: f"{n}" * 20_000, lambda n: tuple(range(n, n + 5000))])
def test_a_cache_stays_within_its_size_and_still_remembers(make):
    cached = bounded_cache(megabytes=2)(lambda value: value[::-1])
    tracemalloc.start()
    for n in range(10_000, 10_100):
        cached(make(n))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3_000_000
    assert cached(make(n)) is cached(make(n))


def test_retired_characters_count_towards_what_a_table_keeps(cast, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS_KEPT", 3)
    cast.gm.do("retire", cast.gm.stock(2).pk)
    refused = cast.gm.post("add-npcs", name="Rat", count=1)
    assert (refused.status_code, "who have retired" in refused.text) == (422, True)
    assert Character.objects.count() == 3


def test_full_sheets_take_no_more_and_can_be_shortened(cast, monkeypatch):
    ana, ben = cast.ana, cast.ben
    ben.edit("basics", ben.character, "notes", "b" * 20_000)
    ben.do("retire", ben.character_id)
    monkeypatch.setattr(limits, "SHEET_BYTES", 40_000)
    assert ana.edit("basics", ana.character, "notes", "a" * 5000).status_code == 200
    assert "MB of sheets" in ana.edit("basics", ana.character, "notes", "a" * 20_000).text
    monkeypatch.setattr(limits, "SHEET_BYTES", 1)
    part = "charms" if cast.table.game == "qwixalted" else "xceptions"
    assert "MB of sheets" in ana.post("add-entry", ana.character_id, part, name="More").text
    ana.edit("basics", ana.character, "notes", "a" * 4000)
    assert len(ana.character.notes) == 4000


def test_portraits_count_towards_a_tables_pictures(cast, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_PICTURE_BYTES", 10)
    refused = cast.ana.post("upload-portrait", cast.ana.character_id, portrait=Upload(drawing()))
    assert ("MB of pictures" in refused.text, cast.table.pictures.count()) == (True, 0)


def test_a_table_keeps_only_its_latest_versions(cast, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_VERSIONS", 1)
    for person in (cast.ana, cast.ben):
        for words in (f"{person.seat.name} first", "second"):
            person.edit("basics", person.character, "concept", words, was="")
    assert [version.text for version in Version.objects.all()] == ["Ben first"]


def test_a_full_log_takes_no_more_and_can_still_be_read_and_deleted(cast, monkeypatch):
    gm, used = cast.gm, Table.objects.get().log_bytes
    monkeypatch.setattr(limits, "LOG_BYTES", used + 1000)
    gm.do("note", text="x" * 1000)
    refused = gm.post("note", text="More")
    assert (refused.status_code, "log has reached" in refused.text) == (422, True)
    assert "x" * 1000 in gm.download("markdown")
    gm.do("delete-table", name=cast.table.name)


@pytest.mark.parametrize("reader", ["sheet stream", "GM stream", "tap", "page"])
def test_a_character_may_retire_between_any_two_queries_of_a_reader(cast, caplog, reader):
    gm, ana = cast.gm, cast.ana
    gm.start_fight()
    gm.do("ask", skill="Dodge")
    chip = "stunt" if cast.table.game == "qwixalted" else "up"
    for moment in range(60):
        with transaction.atomic():
            sheet, screen, queries = Listener(ana), Listener(gm, "gm"), count()
            gm.complicate("Rain")
            depth = len(connection.savepoint_ids)

            def retire(execute, *query, moment=moment, queries=queries, depth=depth):
                is_unlocked = len(connection.savepoint_ids) == depth and "SAVEPOINT" not in query[0]
                if is_unlocked and next(queries) == moment:
                    gm.do("retire", ana.character_id)
                return execute(*query)

            with connection.execute_wrapper(retire):
                {
                    "sheet stream": sheet.hear,
                    "GM stream": screen.hear,
                    "tap": lambda: ana.post("chips", ana.character_id, chip=chip),
                    "page": lambda: ana.get("sheet", ana.character_id),
                }[reader]()
            has_retired = ana.character is None
            transaction.set_rollback(True)
        if not has_retired:
            break
    assert moment > 1
    assert [record.getMessage() for record in caplog.records if record.exc_info] == []
