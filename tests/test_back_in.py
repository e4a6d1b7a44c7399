"""Getting back into a seat: through the invite, with a pasted link, or by an undone removal."""

import re
from html import unescape
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from sheets import limits
from sheets.actions import knocks
from sheets.actions.devices import report_seen
from sheets.actions.presence import report_presence
from sheets.actions.refusals import Refusal
from sheets.models import Device, Knock, Table
from sheets.tokens import INVITE
from tests.cast import Person, text
from tests.listening import Listener
from tests.test_seats import link_in

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Mobile Safari/604.1"


class Asker(Person):
    """A browser with the invite and no seat."""

    def __init__(self, cast):
        super().__init__(cast.table)
        self.client = Client(headers={"User-Agent": IPHONE})
        self.token = INVITE.token(Table.objects.get(pk=cast.table.pk))

    def ask(self, seat):
        response = self.client.post(self.url("knock", self.token), {"seat": seat.pk}, follow=True)
        if code := re.search(r'class="code">(\d+)', response.text):
            self.knock = Knock.objects.get(code=code[1])
        return response

    def poll(self):
        return self.client.get(self.url("knock", self.token), headers={"HX-Request": "true"})

    def type_name(self, name, **more):
        return self.client.post(self.url("join", self.token), {"name": name, **more})

    @property
    def is_in(self):
        return self.get("settings").status_code == 200


def asking(cast, seat=None):
    asker = Asker(cast)
    assert asker.ask(seat or cast.ana.seat).status_code == 200
    return asker


def test_the_invite_offers_each_players_seat_and_tells_a_gm_the_way(qwixalted):
    qwixalted.gm.do("remove-seat", Person(qwixalted.table).join("Cy").seat.pk)
    page = text(qwixalted.stranger.get("join", INVITE.token(qwixalted.table)))
    assert re.findall(r"I am (\w+)", page) == ["Ana", "Ben"]
    assert "Are you the GM? Recovery link" in page


def test_of_two_browsers_that_ask_for_a_seat_only_the_approved_one_gets_in(qwixalted):
    gm, screen = qwixalted.gm, Listener(qwixalted.gm, "gm")
    impostor, ana = asking(qwixalted), asking(qwixalted)
    heard = screen.hear()
    assert impostor.knock.code != ana.knock.code
    assert [f">{asker.knock.code}<" in heard for asker in (impostor, ana)] == [True, True]
    assert "Safari on iPhone" in heard
    gm.do("let-in", ana.knock.pk)
    assert ana.poll()["HX-Redirect"] == gm.url("table")
    assert ana.get("sheet", qwixalted.ana.character_id).status_code == 200
    assert "let another device into that seat" in impostor.poll().text
    assert (gm.post("let-in", impostor.knock.pk).status_code, impostor.is_in) == (409, False)
    assert "back in" not in screen.hear()


def test_every_page_of_a_gms_shows_a_request_and_no_other_page_does(qwixalted):
    gm, ben = qwixalted.gm, qwixalted.ben
    others = [Listener(ben), Listener(ben, "seat"), Listener(gm, "display")]
    code = asking(qwixalted).knock.code
    own = qwixalted.ana.character_id
    for route in (["table"], ["settings"], ["prepare"], ["recap"], ["sheet", own], ["edit", own]):
        assert "Let Ana back in" in text(gm.get(*route)), route
    seen = [other.hear() for other in others] + [ben.get("sheet", ben.character_id).text]
    assert not any(f">{code}<" in html or "back in" in html for html in seen)


@pytest.mark.parametrize("answer", ["none", "refuse-knock"])
def test_an_asker_gets_no_byte_of_the_table_beyond_the_invites(cast, answer):
    cast.gm.complicate("Quicksand")
    cast.gm.add_npcs("Lurker")
    cast.ana.do("note", text="Swordfish")
    asker = Asker(cast)
    sent = [asker.get("join", asker.token), asker.type_name("ana"), asker.ask(cast.ana.seat)]
    if answer != "none":
        cast.gm.do(answer, asker.knock.pk)
    closed = [
        asker.get("table"),
        asker.get("sheet", cast.ana.character_id),
        asker.get("stream", screen="plain", after=0),
        asker.get("csv"),
        asker.post("let-in", asker.knock.pk),
    ]
    assert {response.status_code for response in closed} == {404}
    sent += [asker.poll(), asker.client.get("/"), *closed]
    raw = unescape(b"".join(response.serialize() for response in sent).decode())
    secrets = ["Quicksand", "Lurker", "Swordfish", cast.gm.seat.name, "data-stream"]
    assert [secret for secret in secrets if secret in raw] == []
    assert cast.ben.character.name not in raw
    assert cast.ana.character.name not in "".join(response.text for response in sent[:4])


def test_the_asking_page_says_when_no_gm_is_here_and_when_it_is_refused(qwixalted):
    asker = asking(qwixalted)
    report_presence({qwixalted.ben.seat.pk: 1})
    assert "No GM is here" in asker.poll().text
    report_presence({qwixalted.gm.seat.pk: 1})
    assert "The GM has been asked" in asker.poll().text
    qwixalted.gm.do("refuse-knock", asker.knock.pk)
    assert "The GM refused" in asker.poll().text
    assert qwixalted.gm.post("let-in", asker.knock.pk).status_code == 409


def test_a_request_lapses_on_both_screens(qwixalted):
    asker = asking(qwixalted)
    screen = Listener(qwixalted.gm, "gm")
    Knock.objects.update(expires=timezone.now())
    assert "has lapsed" in asker.poll().text
    assert qwixalted.gm.post("let-in", asker.knock.pk).status_code == 409
    knocks.lapse([qwixalted.table.pk])
    assert re.search(r'id="knocks"[^>]*>\s*</div>', screen.hear())


def test_asking_twice_keeps_the_code_and_a_change_of_mind_leaves_no_old_request(qwixalted):
    asker = asking(qwixalted)
    first = asker.knock
    asker.ask(qwixalted.ana.seat)
    assert Knock.objects.get().code == first.code
    asker.ask(qwixalted.ben.seat)
    assert qwixalted.gm.post("let-in", first.pk).status_code == 409
    asker.do("knock", asker.token)
    assert not Knock.objects.exists()
    asker.ask(qwixalted.ben.seat)
    asker.type_name("Cy")
    assert not Knock.objects.exists()


def test_nobody_can_ask_for_a_gms_seat(qwixalted):
    assert Asker(qwixalted).ask(qwixalted.gm.seat).status_code == 409
    page = text(Asker(qwixalted).type_name(qwixalted.gm.seat.name))
    assert ("I am" in page, "Are you the GM?" in page) == (False, True)


@pytest.mark.parametrize("route", ["promote", "remove-seat"])
def test_a_request_ends_when_its_seat_is_promoted_or_removed(qwixalted, route):
    asker = asking(qwixalted)
    qwixalted.gm.do(route, qwixalted.ana.seat.pk)
    assert (qwixalted.gm.post("let-in", asker.knock.pk).status_code, asker.is_in) == (409, False)
    assert "no longer a player’s seat" in asker.poll().text


def test_a_request_ends_when_the_invite_is_reset(qwixalted):
    asker, as_it_was = asking(qwixalted), Table.objects.get()
    qwixalted.gm.do("reset-invite")
    assert (qwixalted.gm.post("let-in", asker.knock.pk).status_code, asker.is_in) == (409, False)
    assert "was reset" in text(asker.client.get(asker.poll()["HX-Redirect"]))
    with pytest.raises(Refusal, match="just reset"):
        knocks.knock("late", as_it_was, qwixalted.ana.seat.pk, "A browser")


def test_only_so_many_requests_wait_for_a_seat_or_at_a_table(qwixalted):
    seats = [Person(qwixalted.table).join(name).seat for name in "VWXYZ"]
    answers = [[Asker(qwixalted).ask(seat).status_code for _ in range(4)] for seat in seats]
    assert answers == [[200, 200, 200, 409]] * 4 + [[409] * 4]


def test_asking_is_rate_limited_until_the_invite_is_reset(qwixalted, settings):
    settings.RATE_FACTOR = 1
    asker, seats = Asker(qwixalted), [qwixalted.ana.seat, qwixalted.ben.seat]
    answers = [asker.ask(seats[n % 2]).status_code for n in range(40)]
    assert answers.index(429) == limits.KNOCKS_PER_INVITE.times
    qwixalted.gm.do("reset-invite")
    asking(qwixalted)


@pytest.mark.parametrize("typed", ["Ana", " ANA ", "ａｎａ", "A\u200bna"])
def test_a_seated_name_offers_that_seat_or_a_new_one(qwixalted, typed):
    asker = Asker(qwixalted)
    page = text(asker.type_name(typed))
    assert (re.findall(r"I am (\w+)", page), asker.is_in) == (["Ana"], False)
    assert "Join as a different person" in page
    asker.type_name(typed, someone_else="")
    assert asker.is_in
    assert qwixalted.table.seats.latest("pk").name.endswith(" 2")


@pytest.mark.parametrize(
    "form",
    [
        "http://192.168.1.7:8000/seat/{0}/",
        "  https://old.example/seat/{0} \n",
        "My link: <old.example/seat/{0:.9} {1}/?from=chat>.",
        "HTTP://OLD.EXAMPLE/SEAT/{2}/",
        "{0}",
    ],
)
def test_a_recovery_link_from_an_old_address_can_be_pasted(qwixalted, form):
    token = link_in(qwixalted.gm.do("recovery-link").text).split("/")[2]
    laptop = Client(enforce_csrf_checks=True)
    pasted = laptop.post("/recover/", {"link": form.format(token, token[9:], token.upper())})
    assert pasted.url == f"/seat/{token}/"
    assert not pasted.cookies  # Another site can send this form, and must not unseat anyone.


def test_wherever_a_lost_gm_lands_there_is_a_field_for_the_link(qwixalted):
    lost = qwixalted.stranger
    cut_short = lost.client.post("/recover/", {"link": "http://old.example/seat/12ab"})
    assert "not a whole recovery link" in cut_short.text
    pages = [lost.client.get(path) for path in ("/", lost.url("table"), "/seat/0/", "/join/a/b/")]
    assert all('action="/recover/"' in page.text for page in [*pages, cut_short])


def test_the_hosts_link_leaves_the_saved_one_working_and_a_repeated_tap_is_not_asked(qwixalted):
    saved, again = (link_in(qwixalted.gm.do("recovery-link", tap="the-same").text) for _ in "12")
    call_command("recovery_link", "The Ford", stdout=StringIO())
    assert (again, qwixalted.stranger.client.get(saved).status_code) == (saved, 200)


def test_settings_shows_characters_presence_and_devices_and_signs_one_out(cast):
    phone, old = asking(cast), cast.ana.seat.devices.get()
    cast.gm.do("let-in", phone.knock.pk)
    report_presence({cast.ana.seat.pk: 1})
    page, listener = text(cast.gm.get("settings")), Listener(cast.ana)
    assert f"Ana player · here Plays {cast.ana.character.name} 1. A browser Last seen" in page
    assert "2. Safari on iPhone" in page
    assert "Ben player · away" in page
    assert cast.ana.post("sign-out", cast.ana.seat.pk, old.pk).status_code == 409
    assert cast.ben.post("sign-out", cast.ben.seat.pk, old.pk).status_code == 409
    phone.do("sign-out", cast.ana.seat.pk, old.pk)
    assert "This device has been signed out." in listener.hear()
    assert (cast.ana.get("settings").status_code, phone.is_in) == (404, True)


def test_an_open_page_marks_its_device_as_seen_and_a_roll_does_not(qwixalted):
    ana, key = qwixalted.ana, qwixalted.ana.key()
    Device.objects.update(seen=None)
    with CaptureQueriesContext(connection) as queries:
        ana.do("roll", ana.character_id, skill=key)
    assert not any('UPDATE "sheets_device"' in query["sql"] for query in queries)
    report_seen({(ana.seat.pk, ana.seat.devices.get().browser)})
    assert Device.objects.exclude(seen=None).get().seat == ana.seat


def test_undoing_a_removal_gives_back_the_devices_and_the_characters_nobody_has_taken(cast):
    gm, ana = cast.gm, cast.ana
    kept, given = ana.character_id, ana.pick(2).character_id
    gm.do("remove-seat", ana.seat.pk)
    gm.do("hand-over", given, to=cast.ben.seat.pk)
    assert ana.get("table").status_code == 404
    gm.do("restore-seat", ana.seat.pk)
    assert [ana.get("sheet", pk).status_code for pk in (kept, given)] == [200, 403]
    assert gm.post("restore-seat", ana.seat.pk).status_code == 409


def test_a_removed_player_who_joined_again_keeps_the_new_seat_after_an_undo(qwixalted):
    old = qwixalted.ana.seat
    qwixalted.gm.do("remove-seat", old.pk)
    new = qwixalted.ana.join("Annie").seat
    qwixalted.gm.do("restore-seat", old.pk)
    assert (old.devices.count(), new.devices.count()) == (0, 1)
