"""A sheet of one's own: making it, playing on it, and taking it elsewhere."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from sheets.actions.housekeeping import sweep
from sheets.models import Character, Event, Picture, Table
from sheets.models.picture import portrait_of
from sheets.tokens import INVITE, SCREEN
from tests.cast import Cast, Person, text
from tests.deleted import thirty_days_pass
from tests.listening import Listener
from tests.photos import Upload, drawing

pytestmark = pytest.mark.usefixtures("db")
GAMES = ["qwixalted", "xceptional"]
TABLE_TALK = re.compile(
    r"\b(GMs?|(?<!-)tables?|party(?! line)|invite link|NPCs?|everyone|who sees)\b", re.I
)


def make(game="qwixalted", client=None, **data):
    """Someone who has tapped Make, and has yet to choose."""
    person = Person()
    person.client = client or person.client
    person.client.get("/")
    picker = person.client.post(f"/make/{game}/", data).url
    person.table = Table.objects.get(key=picker.split("/")[2])
    person.seat = person.table.seats.get()
    return person


def at_table(cast, person):
    """The same browser, seated from an invite."""
    guest = Person(cast.table)
    guest.client = person.client
    return guest.join("Cy")


def link_in(response):
    return re.search(r"/seat/[\w-]+/", response.text)[0]


def spoken(response):
    """What a page says, to the eye or to a screen reader."""
    labels = re.findall(r'(?:aria-label|title|hx-confirm)="([^"]*)"', response.text)
    return " ".join([text(response), *labels])


@pytest.mark.parametrize("game", GAMES)
def test_no_page_speaks_of_a_gm_or_a_table(game):
    me = make(game)
    pages = [me.get("pick"), me.get("create")]
    me.pick(0).complicate("Rain")
    roll = me.roll()
    pages += [
        me.get("sheet", me.character_id),
        me.get("edit", me.character_id),
        me.get("pick"),
        me.get("open-roll", roll.number),
        me.get("preview-complication", name="Fog"),
        me.get("recap"),
        me.get("full-log"),
        me.get("sessions"),
        me.get("statistics"),
        me.do("move-link", me.seat.pk),
        recovery := me.do("recovery-link"),
        Client().get(link_in(recovery)),
    ]
    for page in pages:
        assert page.status_code == 200
        assert TABLE_TALK.findall(spoken(page)) == [], page.request["PATH_INFO"]


@pytest.mark.parametrize("route", ["table", "settings", "side-by-side", "prepare"])
def test_the_gms_pages_lead_to_the_sheet(route):
    me = make().pick(0)
    page = me.client.get(me.url(route), follow=True)
    assert page.request["PATH_INFO"] == me.url("sheet", me.character_id)


@pytest.mark.parametrize("route", ["add-scene", "add-adventure", "add-handout", "discord"])
def test_it_takes_nothing_that_only_a_gms_pages_could_show_or_remove(route):
    webhook = "https://discord.com/api/webhooks/123456789/token"
    refusal = make().pick(0).post(route, title="The ford", url=webhook)
    assert (refusal.status_code, "not for a sheet of your own" in refusal.text) == (403, True)


def test_nobody_can_join_or_watch_or_open_it():
    me = make().pick(0)
    stranger = Person(me.table)
    assert stranger.get("join", INVITE.token(me.table)).status_code == 404
    assert stranger.get("watch", SCREEN.token(me.table)).status_code == 404
    assert stranger.get("sheet", me.character_id).status_code == 404


def test_its_owner_sets_and_clears_complications_and_amends_and_voids_rolls(dice):
    me = make().pick(0)
    stream = Listener(me, "solo")
    rain = me.complicate("Rain")
    assert me.odds("Survival").startswith("4 dice")
    assert "Clear Rain" in stream.hear()
    me.do("clear-complication", rain.pk)
    assert me.odds("Survival").startswith("5 dice")
    roll = me.roll("Survival")
    me.do("amend", roll.number, set="1 stunt")
    assert "Stunt 1 = 6 dice" in me.log()
    me.do("undo", roll.number)
    assert Event.objects.get(pk=roll.pk).undone


def test_make_tapped_again_gives_the_same_blank_sheet_and_lists_nothing():
    me = make(tap="first-tap")
    make(client=me.client, tap="first-tap")
    make(client=me.client, tap="after-back")
    assert Table.objects.count() == 1
    home = text(me.client.get("/"))
    assert "Your characters" not in home
    assert "Your tables" not in home


def test_a_sheet_keeps_its_one_character_whatever_is_sent_after_back():
    me = make(tap="first-tap").pick(0)
    own = me.character_id
    assert make(client=me.client, tap="first-tap").table == me.table
    for route in ("pick", "create"):
        assert "Oru of the Ford is yours" in text(me.get(route))
    assert me.do("pick", name="Oru of the Ford", free=1).url == me.url("sheet", own)
    refused = [
        me.post("pick", name="Tavi Emberwake", free=1, instead_of=own),
        me.post("import", previewed=me.get("export", own).text),
        me.post("add-npcs", name="Ogre", count=1),
        me.post("retire", own),
        me.post("hand-over", own, to=""),
        me.post("hand-over", own, to="npc"),
    ]
    assert [response.status_code for response in refused] == [409, 409, 403, 403, 403, 403]
    assert list(me.seat.characters.filter(retired=False)) == list(Character.objects.all())
    assert make(client=me.client).table != me.table


def test_only_a_sheet_left_blank_is_swept():
    kept, _, returned = make().pick(0), make(), make()
    long_ago = timezone.now() - timedelta(days=900)
    Table.objects.update(created=long_ago)
    Event.objects.update(created=long_ago)
    make(client=returned.client)
    sweep()
    assert set(Table.objects.all()) == {kept.table, returned.table}


def test_a_passphrase_guards_new_sheets(settings):
    settings.PASSPHRASE = "open sesame"
    assert 'href="/make/qwixalted/"' in Client().get("/").text
    assert "Passphrase" in text(Client().get("/make/qwixalted/"))
    assert Client().post("/make/qwixalted/", {"passphrase": "x"}).status_code == 422
    assert not Table.objects.exists()
    assert make(passphrase="open sesame").table.is_solo


def test_it_is_named_after_its_character_and_follows_a_rename():
    me = make().pick(0)
    assert Table.objects.get().name == "Oru of the Ford"
    me.edit("basics", me.character, "name", "Oru the Elder")
    assert Table.objects.get().name == "Oru the Elder"


def test_deleting_it_leaves_nothing_and_tells_its_other_pages():
    me = make().pick(0)
    me.roll()
    other_tab = Listener(me, "edit")
    me.do("delete-table")
    assert "This sheet has been deleted." in other_tab.hear()
    thirty_days_pass()
    assert [model.objects.count() for model in (Table, Character, Event)] == [0, 0, 0]


def test_home_lists_this_browsers_characters_above_its_tables(qwixalted):
    me = make("xceptional").pick(0)
    me.do("upload-portrait", me.character_id, portrait=Upload(drawing()))
    guest = at_table(qwixalted, me).pick(2)
    guest.do("retire", at_table(qwixalted, me).pick(3).character_id)
    me.client.post("/demo/qwixalted/")
    page = me.client.get("/")
    listed = re.search("Your characters (.*) Your tables (.*) Pick a game", text(page))
    assert listed.groups() == (
        "Tavi Emberwake Qwixalted · at The Ford M Mother Rivet Xceptional · your own sheet",
        "The Ford Qwixalted · player, as Cy",
    )
    assert me.url("picture", Picture.objects.get().key) in page.text


def test_home_takes_no_more_queries_for_more_characters(django_assert_num_queries):
    me = make().pick(0)
    with CaptureQueriesContext(connection) as with_one:
        me.client.get("/")
    count = len(with_one)
    for game in GAMES:
        other = make(game, me.client).pick(1)
        other.do("upload-portrait", other.character_id, portrait=Upload(drawing()))
        at_table(Cast(game), me).pick(2)
    with django_assert_num_queries(count):
        me.client.get("/")


def test_an_invite_offers_a_copy_with_its_portrait_and_experience(cast):
    me = make(cast.table.game).pick(2)
    me.do("upload-portrait", me.character_id, portrait=Upload(drawing()))
    me.do("track", me.character_id, tracker="experience", to=7)
    make(next(game for game in GAMES if game != cast.table.game), me.client).pick(0)
    guest = at_table(cast, me)
    offers = text(guest.get("pick"))
    assert offers.count("Bring a copy") == 1
    assert offers.index(f"Bring a copy of {me.character.name}") < offers.index("Ready to play")

    for _ in range(2):
        guest.do("bring", me.character_id, tap="a-double-tap")

    copy = guest.seat.characters.get()
    assert (copy.name, copy.experience) == (me.character.name, 7)
    assert portrait_of(copy) is not None
    assert me.character.table == me.table
    assert "Bring a copy" not in text(guest.get("pick"))


@pytest.mark.parametrize(("kind", "old_status"), [("move-link", 404), ("recovery-link", 200)])
def test_a_link_puts_it_in_another_browser(kind, old_status):
    me = make().pick(0)
    link = link_in(me.do(kind, *[me.seat.pk] * (kind == "move-link")))
    new = Client()
    new.get(link)
    assert new.post(link, follow=True).request["PATH_INFO"] == me.url("sheet", me.character_id)
    assert "your own sheet" in text(new.get("/"))
    assert me.get("sheet", me.character_id).status_code == old_status
