"""Dialogs open over the page, hold the focus, and close in every way that people try."""

from playwright.sync_api import expect

from tests.browser.people import PHONE


def test_a_dialog_closes_by_its_button_by_escape_and_by_a_tap_that_does_nothing_else(start_table):
    gm = start_table(viewport=PHONE).gm
    entries = gm.entries.count()
    gm.page.get_by_text("Invite players").click()
    end_scene = gm.button("End scene").bounding_box()
    for close in (
        lambda: gm.press("Close"),
        lambda: gm.page.keyboard.press("Escape"),
        lambda: gm.page.mouse.click(end_scene["x"] + 20, end_scene["y"] + 20),
    ):
        gm.press("More")
        expect(gm.button("Close")).to_be_focused()
        close()
        expect(gm.dialog).to_have_count(0)
        expect(gm.button("More")).to_be_focused()
    gm.add_complication("Rain")
    expect(gm.entries).to_have_count(entries + 1)


def test_the_tab_key_goes_round_a_dialog(start_table):
    gm = start_table().gm
    gm.press("More")
    gm.page.keyboard.press("Shift+Tab")
    expect(gm.dialog.locator("button, a").last).to_be_focused()
    gm.page.keyboard.press("Tab")
    expect(gm.button("Close")).to_be_focused()


def test_a_dialog_stays_open_with_its_focus_while_the_table_changes_what_it_shows(start_table):
    table = start_table()
    ana = table.join("Ana")
    ana.press("Change health")
    table.gm.send(f"c/{ana.character}/track/", tracker="damage", to=2)
    expect(ana.dialog).not_to_contain_text("unhurt")
    expect(ana.page.get_by_role("banner").get_by_label("Health 5 of 7")).to_be_visible()
    expect(ana.button("Close")).to_be_focused()
    ana.press("Close")
    ana.roll("Survival")


def test_a_dialog_closes_when_its_tap_is_accepted_or_at_once_if_it_says_so(start_table):
    gm = start_table().gm
    gm.press("More")
    with gm.stalled():
        gm.field("End this scene, and name the next").fill("The ford")
        gm.press("Begin")
        expect(gm.outbox).to_be_visible()
        expect(gm.dialog).to_be_visible()
    expect(gm.dialog).to_have_count(0)

    gm.press("More")
    gm.dialog.evaluate("dialog => dialog.toggleAttribute('data-closes-on-tap')")
    with gm.stalled():
        gm.press("Award")
        expect(gm.dialog).to_have_count(0)
