"""Work stays flat as a campaign grows, and the plain SQL says what the ORM would."""

from django.db import connection
from django.forms import model_to_dict
from django.test.utils import CaptureQueriesContext

from sheets import access
from sheets.games.registry import game_of
from sheets.models import Complication, Event, Seat
from sheets.models.complication import in_play
from sheets.models.sql import Query, insert, update
from tests.listening import Listener


def count(act):
    with CaptureQueriesContext(connection) as queries:
        act()
    return len(queries)


def test_no_screen_or_action_makes_more_queries_at_a_bigger_table(cast):
    gm, ana, key = cast.gm, cast.ana, cast.ana.key()
    gm.add_npcs("Rat")
    gm.start_fight()
    gm.do("ask", skill="Dodge")
    watching = Listener(gm, "gm")
    acts = {
        "GM screen": lambda: gm.get("table"),
        "sheet": lambda: ana.get("sheet", ana.character_id),
        "edit": lambda: ana.get("edit", ana.character_id),
        "roll": lambda: ana.do("roll", ana.character_id, skill=key),
        "complication": lambda: (gm.complicate("Rain"), watching.hear()),
        "preview": lambda: gm.get("preview-complication", name="Fog"),
        "log": lambda: gm.get("log", before=10**6),
        "recap": lambda: gm.get("recap"),
        "full log": lambda: gm.get("full-log"),
        "statistics": lambda: gm.get("statistics"),
    }

    def counts():
        watching.hear()
        return {name: count(act) for name, act in acts.items()}

    small = counts()
    for npc in gm.add_npcs("Wolf", count=10):
        gm.do("join-fight", npc.pk)
    for n in range(10):
        gm.pick(n % 5).roll()
    gm.do("ask", skill="Dodge")
    assert counts() == small


def test_a_plain_query_reads_what_the_orm_reads(cast):
    cast.gm.complicate("Rain", characters=[cast.ana.character_id])
    cast.gm.do("clear-complication", cast.gm.complicate("Fog").pk)
    game, browser = game_of(cast.table), cast.ana.seat.devices.get().browser
    pairs = [
        (in_play(cast.table.pk), Complication.objects.filter(cleared=False)),
        (game.cast(cast.table.pk).values(), game.model.objects.order_by("pk")),
        ([access.seat_of(browser, cast.table.key).table], type(cast.table).objects.all()),
        (
            Query(Event, "WHERE seat_id = %s")(cast.gm.seat.pk),
            cast.events(seat=cast.gm.seat),
        ),
    ]
    for by_sql, by_orm in pairs:
        assert by_id(by_sql) == by_id(by_orm) != {}


def by_id(rows):
    return {row.pk: model_to_dict(row) for row in rows}


def test_a_plain_insert_and_update_store_what_save_would(cast):
    name = 'O’Brien "%s" \'; --'
    seat = insert(Seat(table=cast.table, name=name))
    seat.is_gm = True
    update(seat, "is_gm")
    assert model_to_dict(Seat.objects.get(name=name)) == model_to_dict(seat)
    assert Seat.objects.filter(is_gm=True).count() == 2
