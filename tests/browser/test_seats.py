"""Moving, losing and recovering a seat, and the end of a table."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.database


@pytest.fixture
def table(start_table):
    return start_table()


def take_seat(room, link):
    person = room.person()
    person.page.goto(link)
    person.press("Take this seat")
    person.is_live()
    return person


@pytest.mark.journey
def test_a_player_moves_to_another_phone_with_a_link_that_works_once(table, room):
    ana = table.join("Ana")
    old_sheet = ana.page.url
    ana.press("Party")
    ana.follow("Move to another device")
    ana.press("Move Ana to another device")
    link = ana.field("Link for the new device").input_value()
    ana.page.goto(old_sheet)
    ana.is_live()

    take_seat(room, link).roll("Lore")

    expect(table.gm.rolls).to_have_count(1)
    expect(ana.toast).to_contain_text("Your seat has moved to another device.")
    ana.page.goto(link)
    expect(ana.page.get_by_text("This link has been used")).to_be_visible()


def test_a_removed_player_is_told_at_once_and_a_co_gm_gets_the_gms_screen(table):
    gm, ana, ben = table.gm, table.join("Ana"), table.join("Ben")
    gm.follow("Settings")

    gm.press_and_confirm("Remove Ana")
    expect(ana.toast).to_contain_text("The GM has removed you from this table.")
    gm.press_and_confirm("Make Ben a co-GM")

    expect(ben.button("Ask for a roll")).to_be_visible()


def test_a_recovery_link_seats_the_gm_again_and_signs_nobody_out(table, room):
    table.gm.press("Get my recovery link")

    laptop = take_seat(room, table.gm.field("Recovery link").input_value())

    laptop.add_complication("Fog")
    expect(table.gm.button("Clear Fog")).to_be_visible()


def test_an_invite_that_is_reset_elsewhere_changes_on_the_gms_open_screen(table):
    other_tab = table.gm.new_tab()
    other_tab.follow("Settings")

    other_tab.press_and_confirm("Reset the invite")

    expect(other_tab.field("Invite link")).not_to_have_value(table.invite)
    new = other_tab.field("Invite link").input_value()
    assert new != table.invite
    expect(table.gm.field("Invite link")).to_have_value(new)


def test_deleting_a_table_takes_its_name_and_tells_the_players(table, room):
    gm, ana = table.gm, table.join("Ana")
    gm.follow("Settings")
    name = gm.page.get_by_label("Type its name to confirm")
    name.fill("Observatory")
    gm.press("Delete")
    expect(gm.page.get_by_text("Type “The Observatory” to delete it.")).to_be_visible()

    name.fill("The Observatory")
    gm.press("Delete")

    expect(gm.button("Start a table")).to_be_visible()
    expect(ana.toast).to_contain_text("The GM has deleted this table.")

    gm.press("Bring The Observatory back")
    gm.is_live()
    ana.page.reload()
    ana.roll("Lore")
