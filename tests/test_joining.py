import pytest
from django.test import Client

from sheets.actions.shared_links import remember_links
from sheets.models import Character, Device, Seat, Table
from sheets.tokens import INVITE
from tests.cast import Person, text


def invite(cast):
    return cast.gm.url("join", INVITE.token(cast.table))


def test_opening_the_invite_changes_nothing(qwixalted, django_assert_max_num_queries):
    with django_assert_max_num_queries(5) as queries:
        assert Client().get(invite(qwixalted)).status_code == 200
    assert all(query["sql"].startswith("SELECT") for query in queries)


def test_a_gm_who_opens_their_own_invite_stays_gm(qwixalted):
    qwixalted.gm.client.post(invite(qwixalted), {"name": "Morgan again"})
    assert qwixalted.table.seats.count() == 3
    assert "you are the GM" in text(qwixalted.gm.client.get(invite(qwixalted), follow=True))


def test_a_wrong_invite_finds_nothing(qwixalted):
    assert qwixalted.stranger.get("join", "0" * 24).status_code == 404


def test_seats_and_shared_invites_survive_a_new_secret_key(qwixalted, settings):
    shared = invite(qwixalted)
    settings.SECRET_KEY = "another"
    assert shared != invite(qwixalted)
    assert [Client().get(link).status_code for link in (shared, invite(qwixalted))] == [200, 200]
    assert qwixalted.ana.get("sheet", qwixalted.ana.character_id).status_code == 200


def test_the_cookie_lasts_400_days_is_renewed_and_is_stored_only_as_a_hash(qwixalted):
    cookie = qwixalted.ana.client.get("/").cookies["sixfold"]
    assert (cookie["max-age"], cookie["httponly"]) == (400 * 86400, True)
    assert not Device.objects.filter(browser__contains=cookie.value).exists()


def test_the_home_page_lists_this_browsers_tables(qwixalted):
    assert "The Ford Qwixalted · player, as Ana" in text(qwixalted.ana.client.get("/"))
    assert "The Ford" not in text(qwixalted.stranger.client.get("/"))


def test_each_pick_is_a_copy_with_a_name_of_its_own(cast):
    twin = Person(cast.table).join("Cy").pick(0)
    assert twin.character.name == f"{cast.ana.character.name} 2"
    twin.edit("basics", twin.character, "concept", "Changed")
    assert cast.ana.character.concept != "Changed"


def test_a_lone_gm_can_add_and_roll_a_character(cast):
    assert cast.gm.pick(2).roll().seat == cast.gm.seat


@pytest.mark.parametrize("game", ["qwixalted", "xceptional"])
def test_the_demo_shows_a_sheet_beside_the_gms_controls(db, game):
    page = Client().post(f"/demo/{game}/", follow=True)
    assert 'aria-label="Roll ' in page.text
    assert "Add complication" in text(page)


@pytest.mark.parametrize(
    "bad", [{"table_name": ""}, {"name": "x" * 61}, {"name": "a\0"}, {"game": "chess"}]
)
def test_a_bad_start_keeps_what_was_typed(db, bad):
    answers = {"table_name": "Kept", "name": "Kept", "game": "xceptional"}
    response = Client().post("/", answers | bad)
    assert response.status_code == 422
    assert 'value="Kept"' in response.text
    assert not Seat.objects.exists()
    assert not Character.objects.exists()


def test_without_lan_the_invite_says_that_it_works_only_here(qwixalted, settings):
    assert "works only on this computer" in text(qwixalted.gm.get("table"))
    settings.SHARED_ORIGIN = "http://den.test:8000"
    page = qwixalted.gm.get("table").text
    assert f'value="http://den.test:8000{invite(qwixalted)}"' in page
    assert "works only on this computer" not in page


@pytest.mark.parametrize("address", ["/", "/demo/qwixalted/"])
def test_a_start_that_is_sent_twice_makes_one_table(db, address):
    answers = {"table_name": "The Ford", "name": "Morgan", "game": "qwixalted", "tap": "first-tap"}
    gm, other = Client(), Client()
    assert 'name="tap"' in gm.get("/").text
    first, again = (gm.post(address, answers).url for _ in range(2))
    assert (again, Table.objects.get().seats.count()) == (first, 1)
    assert Table.objects.get().characters.count() == (0 if address == "/" else 3)
    gm.post(address, answers | {"tap": "second-tap"})
    other.post(address, answers)
    assert Table.objects.count() == 3


def test_the_home_page_shows_a_roll_of_each_game_as_its_rules_judge_it(client, db):
    page = client.get("/").text
    assert "Dawn 6 − Heavy rain 1 = 5 dice" in page
    assert "Exceptional success" in page
    assert "2 × 3 = 6, within target 8" in page


def test_an_invite_shown_under_any_secret_key_works_until_it_is_replaced(qwixalted, settings):
    shown = []
    for settings.SECRET_KEY in ("second", "third", "fourth"):
        remember_links()
        shown.append(INVITE.token(qwixalted.table))
    assert [qwixalted.stranger.get("join", token).status_code for token in shown] == [200] * 3
    assert qwixalted.stranger.get("watch", shown[0]).status_code == 404
    qwixalted.gm.post("reset-invite")
    assert [qwixalted.stranger.get("join", token).status_code for token in shown] == [404] * 3
