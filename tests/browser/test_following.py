"""Settings, the picker and the recap follow the table, and keep what their reader is doing."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import QWIXALTED

ORU, MAGPIE, TAVI = QWIXALTED.characters


@pytest.fixture
def table(start_table):
    return start_table(QWIXALTED)


def opened(person, link):
    with person.page.expect_navigation():
        person.follow(link)
    person.is_live()
    return person


def test_settings_follows_the_table_and_keeps_typing_and_new_links(table):
    gm = opened(table.gm, "Settings")
    other = gm.new_tab()
    gm.press("Move Morgan to another device")
    gm.press("Get my recovery link")
    links = [gm.field(name) for name in ("Link for the new device", "Recovery link")]
    issued = [link.input_value() for link in links]
    gm.field("Table name").fill("The Half-typ")

    table.seat("Ana")
    other.press_and_confirm("Reset the invite")
    other.field("Table name").fill("The Docks")
    other.press("Rename")
    other.tick("Allow real dice")

    expect(gm.button("Remove Ana")).to_be_visible()
    expect(gm.page.get_by_role("link", name="‹ The Docks")).to_be_visible()
    expect(gm.field("Allow real dice")).to_be_checked()
    expect(gm.field("Invite link")).not_to_have_value(table.invite)
    expect(gm.field("Table name")).to_have_value("The Half-typ")
    assert [link.input_value() for link in links] == issued

    gm.field("Allow real dice").uncheck()
    gm.press("Rename")
    expect(other.field("Allow real dice")).not_to_be_checked()
    expect(other.field("Table name")).to_have_value("The Half-typ")


@pytest.mark.journey
def test_the_picker_shows_who_is_taken_and_lets_a_player_swap(table):
    ben = table.seat("Ben")
    ben.page.get_by_text(f"What they can do: {TAVI}").click()
    ana = table.join("Ana", ORU)
    expect(ben.page.get_by_text("Taken by Ana")).to_be_visible()
    expect(ben.button(f"Play {ORU}")).to_have_count(0)
    expect(ben.page.locator("details[open]")).to_contain_text("Charms")

    ana.page.goto(ben.page.url)
    ana.press(f"Swap {ORU} for {MAGPIE}")
    expect(ana.title).to_have_text(MAGPIE)
    ben.press(f"Play {ORU}")
    expect(ben.title).to_have_text(ORU)


def test_the_picker_says_when_it_is_behind_and_when_its_reader_is_removed(table):
    ana = table.seat("Ana")
    ana.is_live()
    with ana.offline():
        expect(ana.page.get_by_text("Out of touch with the table")).to_be_in_viewport()
    ana.is_live()
    opened(table.gm, "Settings").press_and_confirm("Remove Ana")
    expect(ana.toast).to_contain_text("The GM has removed you from this table.")


def test_a_withdrawn_line_leaves_an_open_recap_even_if_a_read_fails(table):
    gm = table.gm
    reader = opened(opened(gm.new_tab(), "Recap"), "Full log")
    gm.field("Add a line to the log").fill("The butler did it")
    gm.press("Post")
    line = reader.page.get_by_text("The butler did it")
    expect(line).to_be_visible()
    expect(reader.page.locator(".story h4")).to_have_count(1)

    reader.page.route("**/recap/log/*", lambda route: route.abort(), times=1)
    gm.entries.first.get_by_label("Correct this entry").click()
    gm.entries.first.get_by_role("button", name="Withdraw").click()

    expect(line).to_have_count(0)


def test_going_back_in_the_recap_brings_a_story_and_filters_that_agree(table):
    table.join("Ana").roll("Lore")
    gm = opened(opened(table.gm, "Recap"), "Full log")
    gm.field("Whose story").select_option(label=ORU)
    with gm.page.expect_navigation():
        gm.tick("Leave out secrets")

    gm.page.go_back()

    expect(gm.page.locator(".story strong")).to_be_visible()
    expect(gm.field("Leave out secrets")).not_to_be_checked()
    expect(gm.field("Whose story")).to_have_value("")


def test_a_complication_for_someone_who_has_just_retired_is_refused(table):
    gm, ana, ben = table.gm, table.join("Ana"), table.join("Ben")
    gm.draft_complication("Mud", ORU)
    opened(ana, "Edit").press("Retire this character")
    expect(gm.party).not_to_contain_text(ORU)

    gm.press("Add complication")

    expect(gm.page.locator("#complication-error")).to_contain_text("has left the table")
    gm.page.get_by_role("checkbox", name=ORU).click()
    gm.add_complication("Rain")
    ben.has_odds("Stealth", "5 dice")
    expect(gm.button("Clear Mud")).to_have_count(0)
