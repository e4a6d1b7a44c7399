"""The table screen, the recap and the dice statistics."""

import csv
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.people import DESKTOP, QWIXALTED

ORU, MAGPIE, _ = QWIXALTED.characters
ZONE = "Asia/Kathmandu"
"""Its offset is not a whole hour, so no other zone's clock can pass for it."""


def download(person, link):
    with person.page.expect_download() as started:
        person.follow(link)
    return started.value.path().read_text(encoding="utf-8-sig")


@pytest.mark.journey
def test_the_table_screen_follows_the_game_and_shows_no_secret(table, game):
    gm, ana, tv = table.gm, table.join("Ana"), table.watch()

    gm.add_complication("Fog")
    ana.roll(game.skill)
    expect(tv.rolls.first).to_be_visible()
    expect(tv.rolls).to_contain_text(f"{game.characters[0]} · {game.skill}")
    ana.field("Who sees it").select_option(label="GM and me")
    ana.roll(game.skill)
    expect(tv.entries.first).to_have_text("A secret roll was made")
    expect(tv.rolls).to_have_count(1)
    expect(tv.page.locator(".overview")).to_contain_text("Fog")


@pytest.mark.database
def test_resetting_the_link_stops_the_table_screen(start_table):
    table = start_table()
    gm, tv = table.gm, table.watch()
    old = tv.page.url

    gm.follow("Settings")
    gm.press_and_confirm("Reset the screen’s link")

    expect(tv.toast).to_contain_text("The GM has reset this link.")
    expect(tv.status).to_have_text("Not live")
    assert tv.page.reload().status == 404
    expect(gm.field("Table screen link")).not_to_have_value(old)
    tv.page.goto(gm.field("Table screen link").input_value())
    tv.is_live()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_overlay_has_no_background(start_table, scheme):
    table = start_table()
    overlay = table.watch("?overlay", color_scheme=scheme)
    table.join("Ana").roll("Lore")
    expect(overlay.rolls).to_be_visible()

    for part in ("html", "body", "main"):
        expect(overlay.page.locator(part)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    # A dark root would paint the canvas, whatever the backgrounds say.
    expect(overlay.page.locator("html")).to_have_css("color-scheme", "light")
    expect(overlay.rolls).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_the_recap_and_its_downloads_are_in_the_readers_time_zone(start_table):
    table = start_table()
    ana = table.join("Ana", timezone_id=ZONE, locale="en-GB")
    ana.roll("Lore")
    ana.press("Party")
    ana.follow("Recap")
    ana.follow("Full log")

    time = ana.page.locator("time").last
    moment = datetime.fromisoformat(time.get_attribute("datetime")).astimezone(ZoneInfo(ZONE))
    expect(time).to_have_text(f"{moment:%H:%M}")
    assert f"- {moment:%Y-%m-%d %H:%M} " in download(ana, "Markdown")
    assert f"{moment:%Y-%m-%d %H:%M:%S}" in download(ana, "CSV")


def test_the_recaps_filters_also_narrow_its_downloads(start_table):
    table = start_table()
    gm, ana, ben = table.gm, table.join("Ana"), table.join("Ben")
    ana.roll("Lore")
    ben.roll("Stealth")
    ana.field("Who sees it").select_option(label="GM and me")
    ana.roll("Occult")
    gm.follow("Recap")
    gm.follow("Full log")
    rolls = gm.page.locator(".story p:has(strong)")
    expect(rolls).to_contain_text(["Lore", "Stealth", "Occult"])

    gm.field("Whose story").select_option(label=ORU)
    gm.tick("Leave out secrets")

    expect(rolls).to_have_count(1)
    gm.page.wait_for_load_state()
    rows = csv.DictReader(download(gm, "CSV").splitlines())
    assert [(row["Character"], row["Skill"]) for row in rows if row["Skill"]] == [(ORU, "Lore")]
    story = download(gm, "Markdown")
    assert [skill in story for skill in ("Lore", "Stealth", "Occult")] == [True, False, False]


def test_secrets_are_left_out_from_the_moment_that_the_box_is_ticked(start_table):
    gm = start_table().gm
    gm.field("Add a line to the log").fill("The butler did it")
    gm.press("Post")
    expect(gm.entries).to_have_count(1)
    gm.follow("Recap")
    assert "butler" in download(gm, "Markdown")
    # A browser that is answered with nothing stays on its page, as it does during a slow answer.
    gm.page.route("**/recap/?*", lambda route: route.fulfill(status=204))

    with gm.page.expect_request("**/recap/?*public=on*"):
        gm.tick("Leave out secrets")

    expect(gm.page.get_by_text("The butler did it")).to_be_hidden()
    assert "butler" not in download(gm, "Markdown") + download(gm, "CSV")


def test_a_printed_recap_is_the_story_alone(start_table):
    table = start_table()
    table.join("Ana").roll("Lore")
    table.gm.follow("Recap")
    expect(table.gm.page.locator(".story strong")).to_be_visible()

    table.gm.page.emulate_media(media="print")

    expect(table.gm.page.locator(".story strong")).to_be_visible()
    expect(table.gm.page.locator(":is(a, button, select):visible")).to_have_count(0)


def test_the_statistics_count_the_dice_and_say_when_they_are_too_few(start_table):
    table = start_table(viewport=DESKTOP)
    gm = table.gm
    table.join("Ana").roll_often("Survival", 10)
    table.join("Ben").roll("Stealth")

    gm.follow("Recap")
    gm.follow("Dice Statistics")

    oru, magpie = (gm.page.locator(".luck").filter(has_text=name) for name in (ORU, MAGPIE))
    expect(oru).to_contain_text("50 dice")
    expect(oru).not_to_contain_text("Too few")
    chart = oru.get_by_role("img").get_attribute("aria-label")
    assert sum(map(int, re.findall(r"Face \d: (\d+)", chart))) == 50
    expect(magpie).to_contain_text("Too few rolls to tell")
