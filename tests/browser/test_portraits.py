"""Uploading a portrait, and seeing it."""

import pytest
from playwright.sync_api import expect

from sheets import limits
from tests.photos import BLUE, RED, colour_at, drawing, phone_photo
from tests.visitor import eventually


def choose(person, content):
    file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": content}
    person.field("Portrait").set_input_files(file)


def shows(face, *colours):
    """The colours that are drawn near the top and the bottom of a face."""
    eventually(lambda: tuple(colour_at(face.screenshot(), 0.5, y) for y in (0.3, 0.8)) == colours)


def editing(table):
    ana = table.join("Ana")
    ana.page.goto(f"{ana.page.url}edit/")
    ana.is_live()
    return ana


@pytest.mark.journey
def test_a_phone_photo_shows_upright_on_the_table_screen_at_once(table):
    tv, ana = table.watch(), editing(table)
    assert len(phone_photo()) > limits.BODY_BYTES

    choose(ana, phone_photo())

    shows(ana.page.locator(".portrait_field .face"), RED, BLUE)
    shows(tv.page.locator(".overview .face"), RED, BLUE)
    ana.press_and_confirm("Remove portrait")
    expect(tv.page.locator("symbol")).to_have_count(0)


def test_a_failed_upload_says_why_and_can_be_tried_again(start_table):
    ana = editing(start_table())
    errors = ana.page.locator("#portrait-errors")

    choose(ana, b"Dear diary")
    expect(errors).to_contain_text("not a JPEG")
    choose(ana, bytes(limits.PICTURE_BYTES + 1))
    expect(errors).to_have_text("A picture can be at most 15 MB.")
    with ana.offline():
        choose(ana, drawing())
        expect(errors).to_contain_text("did not reach the server")
    choose(ana, drawing())

    expect(ana.button("Remove portrait")).to_be_visible()
    expect(errors).to_be_empty()


def test_a_slow_upload_shows_its_progress_and_can_be_cancelled(start_table):
    ana = editing(start_table())
    link = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 100_000}
    ana.page.context.new_cdp_session(ana.page).send("Network.emulateNetworkConditions", link)
    bar = ana.page.get_by_role("progressbar")

    choose(ana, phone_photo())

    eventually(lambda: 0 < bar.evaluate("bar => bar.value") < 1)
    ana.press("Cancel")
    expect(bar).to_be_hidden()
    expect(ana.button("Remove portrait")).to_have_count(0)


def test_an_import_previews_its_portrait(start_table):
    table = start_table()
    ana, ben = editing(table), table.seat("Ben")
    choose(ana, drawing(BLUE))
    expect(ana.button("Remove portrait")).to_be_visible()
    content = ana.page.request.get(ana.page.url.replace("edit/", "export/")).body()

    file = {"name": "oru.json", "mimeType": "application/json", "buffer": content}
    ben.field("Character file").set_input_files(file)
    ben.press("Import")

    shows(ben.page.locator("header .face"), BLUE, BLUE)
