"""Pages away from play follow the table: Settings, the picker and the recap."""

import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from sheets.actions.deliveries import Delivery, Message, report_delivery
from sheets.games.ready_made import ready_made
from sheets.models import Table, Webhook
from tests.cast import Person, text
from tests.discord import WEBHOOK
from tests.listening import Listener


def name_of(cast, index):
    return list(ready_made(cast.table.game))[index]


def playing(person):
    return [character.name for character in person.seat.characters.filter(retired=False)]


def test_every_page_at_a_table_tells_its_reader_that_the_table_is_gone(cast):
    gm, (npc,) = cast.gm, cast.gm.add_npcs("Guard")
    file = SimpleUploadedFile("a.json", gm.get("export", cast.ana.character_id).content)
    routes = ("settings", "pick", "create", "recap", "full-log", "statistics")
    pages = [person.get(route) for route in routes for person in (gm, cast.ana)]
    pages += [gm.get("change-npc", npc.pk), gm.client.post(gm.url("import"), {"file": file})]
    screens = {re.search(r'data-stream="[^"]*screen=(\w+)', page.text)[1] for page in pages}
    listeners = [Listener(gm.pick(2), screen) for screen in screens]

    gm.do("delete-table", name="The Ford")

    assert all("has deleted this table" in listener.hear() for listener in listeners)


@pytest.mark.parametrize("screen", ["seat", "pick", "story", "plain"])
def test_a_removed_player_is_told_on_any_page(qwixalted, screen):
    listener = Listener(qwixalted.ana, screen)
    qwixalted.gm.do("remove-seat", qwixalted.ana.seat.pk)
    assert "removed you" in listener.hear()


def test_a_player_follows_only_their_own_seat(qwixalted):
    ana = qwixalted.ana
    assert ana.get("stream", screen="settings", after=0).status_code == 403
    listener = Listener(ana, "seat")
    Person(qwixalted.table).join("Cyril")
    heard = listener.hear()
    assert [name in heard for name in ("Ana", "Ben", "Cyril")] == [True, False, False]


def test_the_recap_is_told_of_what_its_reader_can_see(qwixalted):
    listener = Listener(qwixalted.ana, "story")
    qwixalted.ben.chip("stunt")
    qwixalted.gm.add_npcs("Lurker")
    assert listener.hear() == ""
    qwixalted.ben.do("note", text="Oops")
    assert listener.hear()
    qwixalted.ben.do("withdraw", qwixalted.events().last().number)
    assert listener.hear()


def test_settings_hears_once_that_discord_has_its_test_message(qwixalted):
    listener = Listener(qwixalted.gm.pick(2), "settings")
    qwixalted.gm.do("discord", url=WEBHOOK)
    assert "Sending…" in listener.hear()
    heard = []
    for _ in range(2):
        report_delivery(
            Webhook.objects.get(),
            Message("", Table.objects.get().last_event),
            Delivery(True, 0, ""),
        )
        heard.append(listener.hear())
    assert "messages are getting through" in heard[0]
    assert heard[1] == ""


def test_of_two_who_pick_the_same_ready_made_the_second_is_told(cast):
    name = name_of(cast, 2)
    first, again = (cast.ana.do("pick", name=name, free=1).url for _ in range(2))
    late = cast.ben.post("pick", name=name, free=1, instead_of=cast.ben.character_id)
    assert first == again
    assert (late.status_code, f"Ana has just taken {name}" in late.text) == (409, True)
    assert playing(cast.ben) == [name_of(cast, 1)]
    assert text(cast.ben.get("pick")).count("Taken by Ana") == 2


def test_claiming_your_own_character_again_opens_it(cast):
    prepared = cast.gm.stock(2)
    assert len({cast.ben.do("claim", prepared.pk).url for _ in range(2)}) == 1


def test_the_gms_own_pick_is_not_on_offer(cast):
    own = cast.gm.pick(2).character_id
    page = text(cast.ana.get("pick"))
    assert "Taken by Morgan" in page
    assert "Prepared by the GM" not in page
    assert cast.ana.post("claim", own).status_code == 409


def test_a_swap_frees_the_first_choice_for_others(cast):
    prepared, ana = cast.gm.stock(2), cast.ana
    ana.do("claim", prepared.pk, instead_of=ana.character_id)
    assert playing(ana) == [prepared.name]
    ana.do("pick", name=name_of(cast, 3), free=1, instead_of=prepared.pk)
    assert playing(ana) == [name_of(cast, 3)]

    cast.ben.do("claim", prepared.pk)
    cast.ben.do("pick", name=name_of(cast, 0), free=1)
    assert sorted(playing(cast.ben)) == sorted(name_of(cast, index) for index in range(3))


def test_nobody_swaps_away_a_friends_character(cast):
    cast.ana.do("pick", name=name_of(cast, 2), free=1, instead_of=cast.ben.character_id)
    assert playing(cast.ben) == [name_of(cast, 1)]


def test_a_swap_is_offered_until_the_character_has_rolled(cast):
    assert "Swap" in text(cast.ana.get("pick"))
    cast.ana.roll()
    assert "Swap" not in text(cast.ana.get("pick"))


def test_a_suggested_skill_brings_its_ability_unless_the_player_has_chosen_one(xceptional):
    def after(form, **changes):
        return xceptional.ana.post("create", **form | changes).context["form"].data

    form = after(after({}), skill_0_name="stealth")
    assert form["skill_0_ability"] == "Grace"
    form = after(form, skill_0_name="Juggling")
    assert form["skill_0_ability"] == "Grace"
    form = after(after(form, skill_0_name="Hacking"), skill_0_ability="Rage")
    assert after(form, skill_0_rank=2)["skill_0_ability"] == "Rage"


def test_an_imports_preview_shows_that_the_character_is_hurt(cast):
    sheet = json.loads(cast.ana.get("export", cast.ana.character_id).content)
    character = sheet.get("character", sheet)
    if cast.table.game == "xceptional":
        character["abilities"][0]["current"], shown = 1, "Rage 1 of 4"
    else:
        character["damage"], shown = 3, "3 damage"
    file = SimpleUploadedFile("a.json", json.dumps(sheet).encode())
    assert shown in text(cast.ben.client.post(cast.ben.url("import"), {"file": file}))


def test_the_address_of_a_refused_import_opens_the_picker(cast):
    assert cast.ana.get("import").url == cast.ana.url("pick")


def test_a_move_link_followed_twice_leads_to_the_seat_for_that_browser_alone(cast):
    link = re.search(r"/seat/\w+/", cast.ana.do("move-link", cast.ana.seat.pk).text)[0]
    phone, before = Person(), cast.events().count()
    phone.client.get(link)

    answers = [phone.client.post(link), phone.client.post(link), phone.client.get(link)]

    assert [answer.url for answer in answers] == [cast.table.get_absolute_url()] * 3
    assert cast.events().count() == before + 1
    assert [p.client.post(link).status_code for p in (cast.ana, cast.stranger)] == [404, 404]
