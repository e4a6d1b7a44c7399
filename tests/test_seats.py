import logging
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from sheets.models import Character, Event, SeatLink, Table
from sheets.site.redaction import RedactingFormatter
from sheets.tokens import INVITE
from tests.cast import Cast, Person, text
from tests.deleted import thirty_days_pass
from tests.listening import Listener


def link_in(html):
    return re.search(r"/seat/\w+/", html)[0]


def test_a_seat_moves_once_and_its_old_device_is_told(cast):
    ana, phone, listener = cast.ana, Person(cast.table), Listener(cast.ana)
    link = link_in(cast.gm.do("move-link", ana.seat.pk).text)
    assert phone.client.get(link).status_code == 200
    phone.client.post(link)
    assert [p.get("sheet", ana.character_id).status_code for p in (phone, ana)] == [200, 404]
    assert "moved to another device" in listener.hear()
    assert "has been used" in text(cast.stranger.client.post(link))


def test_a_move_link_expires_and_only_its_hash_is_stored(cast):
    link = link_in(cast.ana.do("move-link", cast.ana.seat.pk).text)
    assert link.split("/")[2] not in str([*SeatLink.objects.values(), *Event.objects.values()])
    SeatLink.objects.update(expires=timezone.now())
    assert cast.stranger.client.post(link).status_code == 404


def test_a_gm_does_not_lose_their_seat_by_trying_a_players_link(cast):
    link = link_in(cast.gm.do("move-link", cast.ana.seat.pk).text)
    assert cast.gm.client.post(link).status_code == 409
    assert cast.stranger.client.post(link).status_code == 302


def test_a_player_who_opens_anothers_link_is_told_which_seat_they_would_lose(cast):
    link = link_in(cast.gm.do("move-link", cast.ana.seat.pk).text)
    assert "already seated here as Ben" in text(cast.ben.client.get(link))
    assert "already seated" not in text(cast.ana.client.get(link))


def test_a_recovery_link_works_until_replaced_and_signs_nobody_out(cast):
    link = link_in(cast.gm.do("recovery-link").text)
    for laptop in (Person(cast.table), Person(cast.table)):
        assert "you are the GM" in text(laptop.client.post(link, follow=True))
    assert "You already have a recovery link" in cast.gm.do("recovery-link").text
    assert cast.stranger.client.get(link).status_code == 200
    assert link_in(cast.gm.do("recovery-link", replace="").text) != link
    assert cast.stranger.client.post(link).status_code == 404


def test_the_host_can_print_a_recovery_link(cast):
    printed = StringIO()
    call_command("recovery_link", "the  FORD", stdout=printed)
    page = cast.stranger.client.post(link_in(printed.getvalue()), follow=True)
    assert "you are the GM" in text(page)
    Cast("qwixalted")
    with pytest.raises(CommandError, match=f"(?s)Several tables.*{cast.table.key}"):
        call_command("recovery_link", "The Ford")


def test_a_removed_players_stream_ends_with_a_message_and_nothing_after(cast):
    listener = Listener(cast.ana)
    cast.gm.do("remove-seat", cast.ana.seat.pk)
    cast.gm.do("note", text="Good riddance")
    assert listener.hear() == "event: gone\ndata: The GM has removed you from this table.\n\n"
    assert (listener.ended, cast.ana.get("table").status_code) == (True, 404)


def test_a_co_gm_has_the_controls_until_made_a_player_again(cast):
    cast.gm.do("promote", cast.ana.seat.pk)
    cast.ana.complicate("Rain")
    listener, link = Listener(cast.ana, "gm"), link_in(cast.ana.do("recovery-link").text)
    cast.gm.do("promote", cast.ana.seat.pk, demote=1)
    assert listener.hear().startswith("event: leave")
    assert cast.ana.post("add-complication", name="Hail").status_code == 403
    assert cast.stranger.client.get(link).status_code == 404


def test_a_table_always_keeps_a_gm(cast):
    for route in ("remove-seat", "promote"):
        assert cast.gm.post(route, cast.gm.seat.pk, demote=1).status_code == 409


def test_resetting_the_invite_stops_the_old_link(cast):
    old = INVITE.token(cast.table)
    cast.gm.do("reset-invite")
    tokens = (old, INVITE.token(Table.objects.get()))
    assert [cast.stranger.get("join", token).status_code for token in tokens] == [404, 200]


def test_deleting_a_table_asks_for_its_name_and_in_the_end_leaves_nothing(cast):
    other = Cast(cast.table.game)
    cast.gm.add_npcs("Extra")
    cast.gm.start_fight()
    cast.gm.do("ask", skill="Dodge")
    cast.gm.do("rename", name="The Bridge")
    listener = Listener(cast.ana)
    assert "Type “The Bridge”" in cast.gm.post("delete-table", name="The Ford").text
    cast.gm.do("delete-table", name=" the bridge")
    assert "deleted this table" in listener.hear()
    thirty_days_pass()
    for model in (Event, Character):
        assert set(model.objects.values_list("table", flat=True)) == {other.table.pk}


def test_tokens_stay_out_of_the_servers_log():
    record = logging.makeLogRecord(
        {"msg": "Error: %s", "args": ("/join/abc/secret/ /seat/secret/",)}
    )
    assert RedactingFormatter().format(record) == "Error: /join/… /seat/…"


def test_a_move_link_and_a_recovery_link_never_share_a_token(cast):
    cast.gm.do("move-link", cast.ana.seat.pk, tap="the-same-key")
    cast.gm.do("recovery-link", tap="the-same-key")
    assert SeatLink.objects.count() == 2


@pytest.mark.parametrize("route", ["table", "settings"])
def test_a_gm_is_never_away_on_their_own_page(cast, route):
    page = text(cast.gm.get(route))
    assert (page.count("· here"), page.count("· away")) == (1, 2)


def test_a_player_who_goes_back_to_the_list_is_led_to_their_sheet_and_not_to_a_copy(cast):
    card = cast.ana.get("pick").text.partition("<b>Yours</b>")[2].partition("</form>")[0]
    assert cast.ana.url("sheet", cast.ana.character_id) in card
    assert "copy" not in card
