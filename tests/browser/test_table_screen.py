"""What the room sees on the table screen and the overlay."""

import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.people import QWIXALTED

ORU = QWIXALTED.characters[0]
TV, SMALL_TV = {"width": 1920, "height": 1080}, {"width": 1280, "height": 720}
UPRIGHT = {"width": 1080, "height": 1920}


def tap(gm, path, **answers):
    """Do something as the GM, whose own screen these tests are not about."""
    headers = json.loads(gm.page.locator("body").get_attribute("hx-headers:inherited"))
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    form = urlencode(answers, doseq=True)
    answer = gm.page.request.post(gm.page.url + path, data=form, headers=headers)
    assert answer.ok, answer.text()


def seated(table):
    return table.join("Ana").page.url.split("/")[-2]


def test_every_complication_is_whole_and_says_whom_it_hits(start_table):
    table = start_table()
    tv, oru = table.watch(), seated(table)
    for number in range(14):
        tap(table.gm, "complications/", name=f"Smoke from fire {number}", characters=oru)
    cards = tv.page.locator(".in-play li")
    expect(cards).to_have_count(14)

    for size in (TV, SMALL_TV, UPRIGHT):
        tv.page.set_viewport_size(size)
        for card in cards.all():
            expect(card.get_by_text(ORU)).to_be_in_viewport(ratio=1)


def test_notes_scenes_and_revealed_rolls_take_the_spotlight(start_table):
    table = start_table()
    gm, tv, oru = table.gm, table.watch(), seated(table)
    spotlight = tv.page.locator(".spotlight")
    expect(tv.page.get_by_text("Rolls will appear here")).to_be_visible()

    tap(gm, f"c/{oru}/roll/", skill="Lore", visibility="blind")
    expect(tv.entries.first).to_have_text("A secret roll was made")
    secret = tv.log_numbers()[0]
    tap(gm, "log/scene/", title="The bridge")
    expect(spotlight).to_have_text("The bridge")
    tap(gm, "log/note/", text="The ropes snap. " * 60)
    expect(spotlight.locator("p")).to_contain_text("The ropes snap.")
    expect(spotlight.locator("p")).to_be_in_viewport(ratio=1)
    assert "Lore" not in tv.page.content()
    tap(gm, f"log/{secret}/reveal/")

    expect(spotlight).to_contain_text(f"{ORU} · Lore")


def test_the_last_roll_is_still_shown_after_a_page_of_other_entries(start_table):
    table = start_table()
    gm, tv = table.gm, table.watch()
    tap(gm, f"c/{seated(table)}/roll/", skill="Lore")
    for number in range(35):
        tap(gm, "settings/name/", name=f"Table {number}")

    tv.page.reload()

    expect(tv.rolls).to_be_in_viewport(ratio=1)
    expect(tv.page.get_by_text("Rolls will appear here")).to_be_hidden()


@pytest.mark.parametrize(
    ("motion", "expected"), [("no-preference", {"land", "flare", "rays"}), ("reduce", set())]
)
def test_an_exceptional_success_is_an_event_unless_motion_is_reduced(start_table, motion, expected):
    table = start_table()
    gm, tv, oru = table.gm, table.watch(reduced_motion=motion), seated(table)
    tv.page.evaluate("seen = []; onanimationstart = (event) => seen.push(event.animationName); 0")
    tap(gm, "settings/real-dice/", allowed="on")

    tap(gm, f"c/{oru}/roll/", skill="Survival", faces="66641")

    expect(tv.page.locator(".spotlight strong")).to_have_text("Exceptional success")
    tv.page.evaluate("Promise.all(document.getAnimations().map(({finished}) => finished))")
    assert set(tv.page.evaluate("seen")) == expected


def test_the_overlays_cards_are_small_and_go_away(start_table):
    table = start_table()
    overlay = table.watch("?overlay", TV, reduced_motion="reduce")
    overlay.page.clock.install()
    tap(table.gm, f"c/{seated(table)}/roll/", skill="Lore")
    expect(overlay.rolls).to_be_in_viewport(ratio=1)
    card = overlay.rolls.bounding_box()
    assert card["width"] * card["height"] < TV["width"] * TV["height"] / 25

    overlay.page.clock.fast_forward(10_000)

    expect(overlay.rolls).to_be_hidden()


def test_a_crowded_fight_shows_everyones_health_as_it_changes(start_table):
    table = start_table()
    gm, tv, oru = table.gm, table.watch(viewport=SMALL_TV), int(seated(table))
    for number in range(8):
        tap(gm, "npcs/", name=f"Guard of gate {number}A", count=2)
        tap(gm, "complications/", name=f"Trouble {number}")
    tap(gm, "fight/", characters=range(oru, oru + 17))
    expect(tv.page.locator(".cast").get_by_role("img")).to_have_count(17)
    expect(tv.page.locator(".in-play li").last).to_be_in_viewport(ratio=1)

    tap(gm, f"c/{oru}/track/", tracker="damage", to=7)

    expect(tv.page.locator(".cast li").filter(has_text=ORU)).to_contain_text("Down")
