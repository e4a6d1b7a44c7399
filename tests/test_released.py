"""What people stored with a release opens whole, through every migration since.

tests/released/028eb04/evenings.py shows what each label stands for.
"""

import json
import re
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import transaction

from sheets.events.codec import payload_of
from sheets.events.sessions import IS_OPEN_PLAY
from sheets.models import Character, Combatant, Skill, Table
from tests.installation import Installation
from tests.released.tables import MANIFEST, OldTable, by_number, tags, words
from tests.released.upgrades import RELEASE, restored, served, unpack, using

SEATS = ("gm", "co_gm", "ana", "ben", "cy")
HARM_TO = {
    "undone harm": "guard 1",
    "undo of undone harm": "guard 1",
    "harm before an edit": "ana",
    "hidden harm": "lurker",
    "harm before knockout": "guard 2",
    "knockout harm": "guard 2",
    "applied harm": "guard 1",
}
"""The entries for damage from a hit. They alone may be reworded, and still name their victim."""
QUICK_NPCS = ("guard 1", "guard 2", "guard 3", "lurker")
HURT = {"qwixalted": "damage", "xceptional": "Rage"}


@pytest.fixture(
    scope="module", params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)]
)
def vendor(request):
    return request.param


@pytest.fixture(scope="module", params=[served, restored])
def upgraded(request, vendor, tmp_path_factory, django_db_blocker):
    url = request.getfixturevalue("postgres").new_database() if vendor == "postgresql" else ""
    installation = Installation(tmp_path_factory.mktemp("released"), url)
    with django_db_blocker.unblock():
        request.param(installation)
    return installation


@pytest.fixture(params=["qwixalted", "xceptional"])
def table(request, upgraded, settings, django_db_blocker, dice):
    """Tests share the upgraded database, so what each does is rolled back."""
    settings.SECRET_KEY = MANIFEST["secret_key"]
    with django_db_blocker.unblock(), using(upgraded), transaction.atomic():
        yield OldTable(request.param)
        transaction.set_rollback(True)


def victims(table):
    return {table.numbers[label]: table.then["names"][who] for label, who in HARM_TO.items()}


def visible(text):
    """Without the invisible marks that stand around a right-to-left name."""
    return re.sub("[\u2068\u2069]", "", text)


def assert_same_entries(table, now, then):
    assert list(now) == list(then)
    for number, row in then.items():
        if victim := victims(table).get(number):
            assert victim in now[number]["Text"]
            row["Text"] = visible(now[number]["Text"])
        assert {column: visible(now[number][column]) for column in row} == row


def test_every_entry_reads_as_it_did_to_each_seat_and_to_the_public(table):
    for who in SEATS:
        then = by_number(table.then["shown"][who]["csv"])
        assert_same_entries(table, table.seats[who].entries(), then)
    assert_same_entries(table, table.gm.entries(public=1), by_number(table.then["public_csv"]))


def test_the_recap_reads_as_it_did(table):
    for who in SEATS:
        shown = table.then["shown"][who]
        now, then = (
            filter(None, table.seats[who].lines("markdown")),
            filter(None, shown["markdown"]),
        )
        numbers = ["title", "time zone", "first scene", *by_number(shown["csv"])]
        for number, line, old_line in zip(numbers, now, then, strict=True):
            assert visible(line) == old_line or number in victims(table)


def test_the_log_shows_every_entry_and_keeps_its_secrets(table):
    secrets = ("The ferryman is the spy", "Lurker", "Guard at the Gate 3", "Shade’s chill")
    for who in ("gm", "ana"):
        log = table.seats[who].log()
        numbers = {int(number) for number in re.findall(r'id="event-(\d+)"', log)}
        assert numbers >= set(by_number(table.then["shown"][who]["csv"]))
        for page in (log, table.seats[who].page("full-log")):
            assert [secret in page for secret in secrets] == [who == "gm"] * len(secrets)


def test_statistics_odds_trackers_and_armed_chips_are_as_they_were(table):
    for who in SEATS:
        assert table.seats[who].statistics() == table.then["shown"][who]["statistics"]
    for label, then in table.then["sheets"].items():
        now = table.sheet(label)
        if label in QUICK_NPCS and then["odds"]:
            (only_button,) = now["odds"]
            assert only_button in then["odds"], label
            now["odds"] = then["odds"]
        assert now == then, label


@pytest.mark.parametrize("table", ["xceptional"], indirect=True)
def test_two_skills_whose_names_are_now_the_same_can_both_be_edited(table):
    twins = Skill.objects.filter(character=table.ids["ana"], name__startswith="Thieves")
    for twin in twins.all():
        table.ana.do("save-field", table.ids["ana"], "skills", twin.pk, "rank", rank=4)
    assert dict(twins.values_list("name", "rank")) == {"Thieves' cant": 4, "Thieves’ cant": 4}


def test_each_cookie_holds_the_seat_that_it_held(table):
    for who in ("ana", "ben", "cy"):
        assert table.seats[who].get("table").url == table.gm.url("sheet", table.ids[who])
        assert table.seats[who].get("sheet", table.ids["lurker"]).status_code == 404
    assert table.seats["co_gm"].get("sheet", table.ids["lurker"]).status_code == 200
    assert table.seats["removed"].get("table").status_code == 404


def test_the_invite_table_screen_and_recovery_links_work(table):
    then, newcomer = table.then, table.browser()
    settings = table.gm.page("settings")
    assert then["invite"] in settings
    assert then["screen"] in settings
    screen = words(newcomer.client.get(then["screen"]).text)
    assert then["names"]["ana"] in screen
    assert "Lurker" not in screen
    newcomer.client.post(then["invite"], {"name": "Dee"})
    assert newcomer.newest_entry()["By"] == "Dee"
    for who, name in [("gm", "Morgan"), ("co_gm", 'Jo "the Fixer"')]:
        laptop = table.browser()
        laptop.client.post(then["recovery"][who])
        laptop.do("award", points=1)
        assert laptop.newest_entry()["By"] == name


def test_an_old_seat_is_asked_for_and_its_old_device_signed_out(table):
    seat = Character.objects.get(pk=table.ids["ana"]).seat
    old, phone = seat.devices.earliest("pk"), table.browser()
    assert "Not seen since Sixfold was upgraded" in table.gm.page("settings")
    phone.client.post(table.then["invite"] + "back/", {"seat": seat.pk})
    table.gm.do("let-in", seat.knocks.get().pk)
    table.gm.do("sign-out", seat.pk, old.pk)
    assert phone.get("table").url == table.gm.url("sheet", table.ids["ana"])
    assert not seat.devices.filter(pk=old.pk).exists()


def test_an_old_removal_is_undone_and_an_old_recovery_link_is_kept_and_can_be_pasted(table):
    stored = Table.objects.get(key=table.gm.key)
    removed = stored.seats.get(removed=True)
    table.gm.do("restore-seat", removed.pk)
    assert (
        f'name="seat" value="{removed.pk}"' in table.browser().client.get(table.then["invite"]).text
    )
    assert "You already have a recovery link" in table.gm.do("recovery-link").text
    table.gm.do("delete-table", name=stored.name)
    laptop, pasted = table.browser(), f" http://10.0.0.2:8000{table.then['recovery']['gm']} "
    laptop.client.post(laptop.client.post("/recover/", {"link": pasted}).url)
    laptop.do("award", points=1)
    assert table.ana.newest_entry()["By"] == "Morgan"


def test_a_stopped_webhook_stays_stopped(table):
    assert "Discord has deleted this webhook" in table.gm.page("settings")
    assert table.gm.post("test-discord").status_code == 409


def test_a_waiting_request_is_answered_with_the_chips_that_were_armed(table):
    asked = table.prompts["waiting request"]
    assert asked in table.ben.waiting_prompts("sheet", table.ids["ben"])
    assert table.ana.post("answer", table.prompts["answered request"]).status_code == 409
    table.ben.do("answer", asked)
    roll = table.ben.newest_entry()
    assert int(roll["Number"]) > table.then["last_entry"]
    own = {"qwixalted": ["Stunt", "Help from"], "xceptional": ["Shift up", "Precognition"]}
    for term in ("Glare", "Sirens", *own[table.game]):
        assert term in roll["Arithmetic"]
    assert table.sheet("ben")["armed"] == []


def test_the_fight_goes_on_in_its_order_and_waiting_hits_land(table, dice):
    gm, harm = table.gm, table.prompts["waiting harm"]
    hidden = Combatant.objects.get(character=table.ids["guard 3"]).pk
    in_view = [combatant for combatant in table.then["combatants"] if combatant != hidden]
    for combatant in in_view:
        assert "Round 2" in words(gm.page("table"))
        gm.do("next-turn", combatant)
    assert "Round 3" in words(gm.page("table"))
    assert harm in gm.waiting_prompts("table")
    if table.game == "qwixalted":
        assert table.ben.post("harm", harm, tracker="damage").status_code == 403
        gm.do("harm", harm, tracker="damage")
        hit = gm.entries()[table.numbers["attack with waiting harm"]]
        assert table.tracker("ben", "damage") == 1 + int(hit["Result"].split()[0])
    else:
        table.ana.do("harm", harm, tracker="Grace")
        assert table.tracker("guard 1", "Grace") == 2
        dice(6, 6)
        table.ben.do("answer", table.prompts["waiting defence"])
        assert table.ben.newest_entry()["Skill"] == "Parry"
        (choice,) = table.ben.waiting_prompts("sheet", table.ids["ben"]) - {*table.prompts.values()}
        table.ben.do("harm", choice, tracker="Grace")
        assert table.tracker("ben", "Grace") == 2
    gm.do("next-turn", in_view[0])
    gm.do("reroll")
    assert table.ana.get("sheet", table.ids["guard 3"]).status_code == 404
    gm.do("end-fight")


def test_voiding_an_old_roll_gives_back_its_chips_help_and_complication(table):
    assert table.sheet("cy") != table.then["sheets_before"]["spending roll"]
    table.undo("spending roll")
    assert table.sheet("cy") == table.then["sheets_before"]["spending roll"]


def test_voiding_an_old_answer_asks_again_and_voiding_an_old_hit_drops_its_harm(table):
    table.undo("answer to waiting request")
    table.ana.do("answer", table.prompts["answered request"])
    table.undo("attack with waiting harm")
    assert table.prompts["waiting harm"] not in table.gm.waiting_prompts("table")


def test_voiding_an_old_attack_takes_back_the_harm_that_was_applied(table):
    table.undo("attack with applied harm")
    assert "Undone" in table.gm.entries()[table.numbers["applied harm"]]["Remarks"]
    assert (
        table.tracker("guard 1", HURT[table.game]) == {"qwixalted": 0, "xceptional": 3}[table.game]
    )


def test_undoing_old_damage_heals_what_it_took(table):
    healed = {
        "qwixalted": {"applied harm": 0, "knockout harm": 1, "harm before an edit": 0},
        "xceptional": {"applied harm": 3, "knockout harm": 1, "harm before an edit": 3},
    }
    for label, value in healed[table.game].items():
        table.undo(label)
        assert table.tracker(HARM_TO[label], HURT[table.game]) == value, label


@pytest.mark.parametrize("who", ["ana", "ben", "cy"])
def test_a_released_characters_ledger_adds_up_to_their_experience(table, who):
    page = table.gm.page("experience", table.ids[who])
    rows = re.findall(r"<td>(\d*)</td>\s*<td>(\d*)</td>\s*<td>\d+</td>", page)
    total = sum(int(earned or 0) - int(spent or 0) for earned, spent in rows)
    assert rows
    assert total == table.tracker(who, "experience")


def test_undoing_an_old_award_or_tracker_change_takes_back_what_it_gave(table):
    table.undo("award")
    assert [table.tracker(who, "experience") for who in ("ana", "ben", "cy")] == [12, 0, 9998]
    table.undo("typed tracker")
    assert table.tracker("ana", "experience") == 0
    table.undo("stepped tracker")
    key, unhurt = {"qwixalted": ("damage", 0), "xceptional": ("Grace", 4)}[table.game]
    assert table.tracker("ben", key) == unhurt


def test_undoing_an_old_clearing_or_scene_brings_its_complications_back(table):
    assert table.sheet("on offer") != table.then["sheets_before"]["clear cleared"]
    table.undo("clear cleared")
    assert table.sheet("on offer") == table.then["sheets_before"]["clear cleared"]
    fog = table.then["complications"]["outlasts an undone scene"]
    assert table.gm.post("clear-complication", fog).status_code == 409
    waiting = table.gm.waiting_prompts("table")
    table.undo("last scene")
    assert len(table.gm.waiting_prompts("table") - waiting) == 1
    table.gm.do("clear-complication", fog)
    assert table.gm.newest_entry()["Scene"] == "Scene 2"


def test_old_secrets_can_be_revealed(table):
    labels = ("private note", "private roll", "blind roll", "hidden NPC's roll")
    numbers = [table.numbers[label] for label in labels]
    assert not table.cy.entries().keys() & numbers
    for number in numbers:
        table.gm.do("reveal", number)
    now, then = table.cy.entries(), by_number(table.then["shown"]["gm"]["csv"])
    for number in numbers:
        for column in ("Character", "Dice", "Verdict", "Result", "Arithmetic", "Text"):
            assert now[number][column] == then[number][column]
    assert table.cy.get("sheet", table.ids["lurker"]).status_code == 403


def test_nothing_is_voided_undone_or_revealed_twice(table):
    for label in ("voided roll", "undone harm", "undone tracker", "undone award", "undone scene"):
        assert table.try_undo(label).status_code == 409, label
    for label in ("revealed note", "revealed blind roll"):
        assert table.gm.post("reveal", table.numbers[label]).status_code == 409, label


def test_an_old_sheet_can_be_edited_and_a_retired_character_can_return(table):
    ana, retired = table.ids["ana"], table.ids["retired"]
    table.ana.do("save-field", ana, "basics", ana, "concept", concept="Older and wiser")
    assert table.ana.get("export", ana).json()["concept"] == "Older and wiser"
    assert table.gm.get("sheet", retired).status_code == 404
    table.gm.do("retire", retired, restore=1)
    assert table.then["names"]["retired"] in words(table.gm.page("sheet", retired))


def test_a_character_file_imports_whole_and_matches_the_stored_sheet(table):
    for who in ("ana", "ben"):
        path = RELEASE / f"{table.game}-{who}.json"
        with path.open("rb") as file:
            preview = table.cy.do("import", file=file).text
        (sent,) = (tag for tag in tags("input", preview) if tag.get("name") == "previewed")
        imported = int(table.cy.do("import", previewed=sent["value"]).url.split("/")[-2])
        for character_id in (imported, table.ids[who]):
            assert table.gm.get("export", character_id).json() == json.loads(path.read_bytes()) | {
                "version": 2
            }


def test_an_old_roll_opens_and_can_be_voided_but_not_amended(table):
    for label in ("spending roll", "attack with waiting harm"):
        number, before = table.numbers[label], table.gm.entries()
        dialog = table.gm.page("open-roll", number)
        assert ("Void" in dialog, "amend/" in dialog, "damage/" in dialog) == (True, False, False)
        assert "cannot be amended" in table.gm.post("amend", number, name="Fog").text
        assert table.gm.post("damage", number, amount=1).status_code == 409
        assert table.gm.entries() == before


def test_an_old_log_is_a_session_with_ranked_rolls_and_play_after_a_pause_is_the_next(table):
    stored = Table.objects.get(key=table.gm.key)
    for event in stored.events.filter(kind="roll"):
        assert event.luck == payload_of(event).luck
    for who in ("gm", "cy"):
        page = words(table.seats[who].page("recap"))
        assert [part in page for part in ("Session 1", "Best roll", "Fights")] == [True] * 3
    last = stored.events.filter(IS_OPEN_PLAY).latest("number")
    assert (stored.session, stored.played_at) == (1, last.created)
    Table.objects.update(played_at=last.created - timedelta(days=7))
    table.gm.do("end-scene")
    assert re.findall(r"Session \d", table.cy.page("full-log")) == ["Session 1", "Session 2"]


def test_a_released_log_of_three_evenings_becomes_three_sessions(tmp_path, django_db_blocker):
    installation = Installation(tmp_path, "")
    with closing(sqlite3.connect(unpack("sixfold.sqlite3", tmp_path))) as old, old:
        public = "SELECT number FROM sheets_event WHERE table_id = 1 AND kind = 'roll'"
        rolls = old.execute(f"{public} AND visibility = 'everyone' ORDER BY number").fetchall()
        (second,), (third,) = rolls[3], rolls[-2]
        for first in (second, third):
            earlier = "UPDATE sheets_event SET created = datetime(created, '-7 days')"
            old.execute(f"{earlier} WHERE table_id = 1 AND number < ?", [first])
    with django_db_blocker.unblock():
        installation.run("migrate")
        marks = "SELECT opens_session, number FROM sheets_event WHERE table_id = 1"
        later = installation.sql(f"{marks} AND opens_session > 1 ORDER BY number")
    assert later == [(2, second), (3, third)]
