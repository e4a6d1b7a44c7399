"""A scene is prepared, begun and written on, and its handout is read."""

import pytest
from playwright.sync_api import expect

from tests.photos import drawing


@pytest.mark.journey
def test_a_prepared_scene_comes_on_in_one_tap_and_its_handout_reaches_everyone(start_table):
    table = start_table()
    gm, ana, screen = table.gm, table.join("Ana"), table.watch()
    gm.follow("Prepare")
    gm.field("Scene title").fill("The causeway")
    gm.press("Add scene")
    gm.field("Scene notes").fill("She **lies** about the toll.")
    for field, typed, button in [
        ("Complication", "Sea mist", "Add complication"),
        ("NPC name", "Eelwife", "Add NPC"),
        ("Handout title", "The toll", "Add handout"),
    ]:
        gm.field(field).fill(typed)
        gm.press(button)
    gm.field("Text").fill("Two *obols*")
    gm.field("Picture").set_input_files({"name": "a.png", "mimeType": "", "buffer": drawing()})
    expect(gm.page.get_by_alt_text("Its picture")).to_be_visible()

    gm.press("Begin The causeway")

    notes = gm.page.get_by_role("region", name="This scene")
    expect(notes.locator("strong")).to_have_text("lies")
    expect(gm.member("Eelwife")).to_be_visible()
    ana.has_odds("Survival", "4 dice")
    notes.locator("summary").click()
    gm.field("Scene notes").fill("She **drowns**.")
    gm.press("Show The toll")
    notes.locator("summary").click()
    expect(notes.locator("strong")).to_have_text("drowns")
    expect(screen.page.get_by_alt_text("The toll")).to_have_js_property("naturalWidth", 40)
    expect(ana.latest).to_contain_text("The toll")
    ana.page.locator("#open-log").click()
    expect(ana.dialog.locator("em")).to_have_text("obols")
    assert "Eelwife" not in ana.page.content()


def test_a_double_tap_on_begin_begins_one_scene(start_table):
    gm = start_table().gm
    gm.follow("Prepare")
    gm.press("Add this adventure")
    gm.press("Begin The dry harbour")

    gm.button("Begin The road across the seabed").dblclick(delay=120)

    expect(gm.button("Clear Salt glare")).to_be_visible()
    gm.is_done_sending()
    expect(gm.button("Begin The House of Ninefold Interest")).to_be_visible()


def test_two_people_write_on_the_partys_page_at_once(start_table):
    table = start_table()
    ana, ben = table.join("Ana"), table.join("Ben")
    for person in (ana, ben):
        person.press("Party")
        person.follow("Notes and handouts")
        person.is_live()

    with ana.offline():
        ana.field("Party notes").fill("Buy rope")
        ben.field("Party notes").fill("Ask the whale")
        expect(ben.page.get_by_text("Saved")).to_be_visible()

    for person in (ana, ben):
        expect(person.page.locator(".prose")).to_contain_text("Buy rope")
        expect(person.page.locator(".prose")).to_contain_text("Ask the whale")
