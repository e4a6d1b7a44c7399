"""From the home page to a first roll."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import DESKTOP, QWIXALTED, XCEPTIONAL

pytestmark = pytest.mark.clicked

VERDICT = re.compile("Success|Exceptional success|Failure")


def faces(place):
    dice = place.locator("[role=img][aria-label^='Die showing']")
    return dice.evaluate_all("dice => dice.map(die => die.ariaLabel)")


@pytest.mark.journey
def test_a_tap_on_a_skill_shows_the_same_roll_to_the_whole_table(table, game):
    ana, _ = table.join("Ana"), table.join("Ben")
    ana.has_odds(game.skill, game.odds)

    ana.roll(game.skill)

    expect(ana.latest).to_be_in_viewport()
    expect(ana.latest).to_contain_text(VERDICT)
    assert len(faces(ana.latest)) == {QWIXALTED: 5, XCEPTIONAL: 2}[game]
    for person in table.everyone:
        expect(person.rolls).to_contain_text([f"{game.characters[0]} · {game.skill}"])
        assert faces(person.rolls) == faces(ana.latest)


@pytest.mark.journey
def test_a_player_creates_a_character_and_rolls_it(table, game):
    kind, skill, odds = {
        QWIXALTED: ("Lunar", "Melee", "6 dice"),
        XCEPTIONAL: ("Shooter", "Aim", "target 12"),
    }[game]
    ana = table.seat("Ana")
    ana.press("Create a character")
    ana.field("Character name").fill("Wren")
    with ana.page.expect_response("**/characters/new/"):
        ana.tick(kind, role="radio")
    ana.is_done_sending()
    ana.press("Create and play")

    expect(ana.title).to_have_text("Wren")
    ana.has_odds(skill, odds)
    ana.roll(skill)
    expect(ana.page.locator(".profile")).to_contain_text(kind)
    expect(table.gm.rolls).to_contain_text([f"Wren · {skill}"])


@pytest.mark.journey
def test_the_demo_shows_a_complication_changing_the_sheet_beside_it(room, game):
    visitor = room.person(DESKTOP)
    visitor.page.goto(room.url)
    visitor.press(f"Try {game}")
    visitor.has_odds(game.skill, game.odds)
    expect(visitor.roll_button(game.skill)).to_be_in_viewport()
    expect(visitor.field("Complication")).to_be_in_viewport()

    visitor.add_complication("Fog")
    visitor.has_odds(game.skill, game.odds_at_minus_one)
    visitor.roll(game.skill)

    expect(visitor.latest).to_contain_text("Fog")
    expect(visitor.rolls).to_have_count(1)


def test_a_gm_alone_adds_a_character_and_plays_it(table, game):
    gm = table.gm
    gm.press("Add a ready-made character")
    gm.press(f"Play {game.characters[0]}")
    gm.roll(game.skill)

    gm.follow("GM screen")
    expect(gm.rolls).to_have_count(1)
    gm.add_complication("Fog")
    gm.follow(game.characters[0])
    gm.has_odds(game.skill, game.odds_at_minus_one)


def test_a_gm_who_opens_their_own_invite_stays_gm(start_table):
    table = start_table()
    table.gm.page.goto(table.invite)

    table.gm.add_complication("Fog")
    expect(table.gm.entries).to_contain_text(["Morgan added Fog −1"])
    expect(table.gm.entries).to_have_count(1)


@pytest.mark.database
def test_a_seat_survives_a_reload_and_a_restart_and_is_listed_at_home(start_table, server):
    ana = start_table(name="Tuesdays").join("Ana")
    ana.roll("Melee")
    ana.page.reload()
    expect(ana.latest).to_contain_text("Melee")

    with server.stopped():
        ana.page.goto("about:blank")
    ana.page.goto(server.url)
    ana.page.get_by_role("link", name="Tuesdays").click()

    expect(ana.title).to_have_text("Oru of the Ford")
    ana.roll("Sail")
    expect(ana.rolls).to_contain_text(["Sail", "Melee"])


@pytest.mark.database
def test_the_gm_sees_who_is_connected(start_table):
    table = start_table()
    ana, ben = table.join("Ana"), table.join("Ben")
    expect(table.gm.party).to_contain_text("Ana · here")
    second_tab = ana.new_tab()

    ana.page.close()
    with ben.asleep():
        expect(table.gm.party).to_contain_text("Ben · away")
        expect(table.gm.party).to_contain_text("Ana · here")
        second_tab.page.close()
        expect(table.gm.party).to_contain_text("Ana · away")
    expect(table.gm.party).to_contain_text("Ben · here")


def test_names_that_look_like_markup_stay_text_on_every_screen(start_table, game):
    name = "<b>Zoë</b> 🎲"
    table = start_table(game, name=name, gm=f"Mo {name}")
    zoe = table.seat(name, viewport=DESKTOP)
    expect(zoe.title).to_contain_text(name)
    zoe.press("Create a character")
    zoe.field("Character name").fill(name)
    zoe.press("Create and play")
    zoe.is_live()

    table.gm.draft_complication(name, name)
    expect(table.gm.page.locator("#preview")).to_contain_text(f"“{name}”")
    table.gm.press("Add complication")
    expect(zoe.strip).to_contain_text(name)
    zoe.roll(game.skill)

    expect(zoe.latest).to_contain_text(name)
    for person in table.everyone:
        expect(person.title).to_have_text(name)
        expect(person.page.locator("body")).to_contain_text(f"{name} (GM) · here")
        expect(person.rolls).to_contain_text([f"{name} · {game.skill}"])
        expect(person.page.get_by_text("Zoë", exact=True)).to_have_count(0)
