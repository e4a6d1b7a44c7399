"""A deleted table is closed to everyone, and a GM can bring it back for 30 days."""

from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from sheets.actions.deliveries import claim_waiting
from sheets.actions.housekeeping import sweep
from sheets.models import Allowance, Table
from tests.cast import text
from tests.deleted import age, thirty_days_pass
from tests.listening import Listener
from tests.photos import Upload, drawing
from tests.test_access import routes
from tests.test_seats import link_in
from tests.test_solo import make


def delete(cast):
    cast.gm.do("delete-table", name="The Ford")


def test_nothing_of_a_deleted_table_answers_or_is_sent(qwixalted):
    gm, ana, listed = qwixalted.gm, qwixalted.ana, routes(qwixalted)
    move = link_in(gm.do("move-link", ana.seat.pk).text)
    pages = [Listener(ana), Listener(gm, "gm"), Listener(gm, "display")]
    delete(qwixalted)
    assert all("The GM has deleted this table." in page.hear() for page in pages)
    assert gm.client.post(gm.url("knock", *listed.pop("knock")[2]), follow=True).status_code == 404
    del listed["bring-back"]
    for route, (method, _, args, data) in listed.items():
        assert getattr(gm, method)(route, *args, **data).status_code == 404, route
    assert qwixalted.stranger.client.post(move).status_code == 404
    assert ana.post("bring-back").status_code == 404
    assert ana.url("table") not in ana.client.get("/").text
    assert claim_waiting(5) == []
    gm.do("bring-back")
    assert len(claim_waiting(5)) == 1


def test_a_gm_brings_a_table_back_whole_on_the_last_day(cast):
    cast.ana.roll()
    log = cast.ana.log()
    assert "For 30 days a GM can bring it back" in text(cast.gm.get("settings"))
    delete(cast)
    age(days=29, hours=23)
    sweep()
    assert "Bring The Ford back" in text(cast.gm.client.get("/"))
    assert [cast.gm.do("bring-back").url for _ in "12"] == [cast.gm.url("table")] * 2
    assert cast.ana.log() == log
    thirty_days_pass()
    cast.ana.roll()


@pytest.mark.parametrize("source", ["saved", "printed"])
def test_a_recovery_link_brings_it_back_but_not_by_being_opened(qwixalted, source):
    link, printed = link_in(qwixalted.gm.do("recovery-link").text), StringIO()
    delete(qwixalted)
    if source == "printed":
        call_command("recovery_link", "The Ford", stdout=printed)
        link = link_in(printed.getvalue())
    laptop = qwixalted.stranger.client
    assert "This table was deleted" in text(laptop.get(link))
    assert qwixalted.ana.get("table").status_code == 404
    assert "you are the GM" in text(laptop.post(link, follow=True))
    qwixalted.ana.roll()


def test_after_thirty_days_nothing_brings_it_back_even_before_it_is_swept(qwixalted):
    link = link_in(qwixalted.gm.do("recovery-link").text)
    delete(qwixalted)
    age(days=30)
    assert qwixalted.gm.post("bring-back").status_code == 404
    assert qwixalted.gm.client.post(link).status_code == 404
    assert "The Ford" not in text(qwixalted.gm.client.get("/"))
    with pytest.raises(CommandError, match="No table"):
        call_command("recovery_link", "The Ford")
    sweep()
    assert not Table.objects.exists()


def test_a_sheet_of_ones_own_can_be_brought_back(db):
    me = make().pick(0)
    me.do("delete-table")
    home = text(me.client.get("/"))
    assert ("Your characters" in home, f"Bring {me.character.name} back" in home) == (False, True)
    me.do("bring-back")
    me.roll()


def test_nothing_is_left_of_a_table_that_had_a_campaign(cast):
    gm, ana = cast.gm, cast.ana
    gm.do("add-adventure")
    handout = gm.write_handout("Map", "North")
    gm.do("handout-picture", handout.pk, picture=Upload(drawing()))
    gm.do("show-handout", handout.pk)
    for scene in cast.table.scenes.all():
        gm.do("begin-scene", scene.pk)
    gm.start_fight()
    gm.do("name-session", number=1, name="The crossing")
    gm.do("discord", url="https://discord.com/api/webhooks/123456789/token")
    gm.do("remove-seat", cast.ben.seat.pk)
    ana.do("write-party-notes", text="We owe the ferryman.")
    picture = ana.url("picture", cast.table.pictures.get().key)
    assert ana.client.get(picture).status_code == 200
    delete(cast)
    assert ana.client.get(picture).status_code == 404
    thirty_days_pass()
    models = apps.get_app_config("sheets").get_models(include_auto_created=True)
    assert {model for model in models if model._base_manager.exists()} <= {Allowance}
