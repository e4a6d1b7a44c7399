"""A new address unseats everyone, and everyone gets back in."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, SMALL_PHONE, Room, Table
from tests.browser.test_accessibility import LONG_NAME, violations
from tests.server import LAN_NAME, Server


@pytest.mark.journey
def test_after_a_restart_at_another_address_the_gm_and_a_player_get_back_in(browser, tmp_path):
    with Server(tmp_path / "data") as before:
        room = Room(browser, before.url)
        table = Table(room, viewport=PHONE)
        gm, ana = table.gm, table.join("Ana")
        gm.follow("Settings")
        gm.press("Get my recovery link")
        saved = gm.field("Recovery link").input_value()
        for person in table.everyone:
            person.page.goto("about:blank")
    address = f"http://{LAN_NAME}:{before.port}"
    after = Server(tmp_path / "data", SIXFOLD_PUBLIC_URL=address)
    after.port = before.port
    with after:
        ana.page.goto(table.invite.replace(before.url, address))
        ana.press("I am Ana")
        expect(ana.page.get_by_text("No GM is here")).to_be_visible()

        gm.page.goto(address)
        gm.field("Recovery link").fill(f" {saved} ")
        gm.press("Get back in")
        gm.press("Take this seat")
        expect(ana.page.get_by_text("The GM has been asked")).to_be_visible()
        gm.press("Refuse")
        expect(ana.page.get_by_text("The GM refused")).to_be_visible()
        ana.press("Ask again")
        expect(gm.page.locator(".knock strong")).to_have_text(
            ana.page.locator(".code").inner_text()
        )
        expect(gm.button("Let Ana back in")).to_be_in_viewport()
        assert "Ana asks to come back" in gm.page.title()
        gm.press("Let Ana back in")

        ana.roll("Lore")
        expect(gm.rolls).to_have_count(1)
        expect(gm.button("Let Ana back in")).to_have_count(0)
        gm.follow("Settings")
        expect(gm.page.get_by_text("This device").locator("visible=true")).to_have_count(1)
        gm.press_and_confirm("Sign out Ana’s device 2")
        expect(ana.toast).to_contain_text("This device has been signed out.")
        room.close()
    assert room.faults == []


def test_asking_and_answering_pass_axe_on_a_small_phone(start_table, room):
    def check(person):
        assert violations(person.page, "light") == []
        assert person.page.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE["width"]

    table = start_table(viewport=SMALL_PHONE)
    table.seat_without_a_page(LONG_NAME, table.game.characters[0])
    gm, ana = table.gm, room.person(SMALL_PHONE)
    gm.follow("Settings")
    ana.page.goto(table.invite)
    check(ana)
    ana.press(f"I am {LONG_NAME}")
    expect(gm.button(f"Let {LONG_NAME} back in")).to_be_in_viewport()
    check(ana)
    check(gm)
