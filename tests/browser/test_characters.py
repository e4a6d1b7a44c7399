"""A character's life: created, edited, rolled, carried, printed, handed on and retired."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import QWIXALTED, SMALL_PHONE, XCEPTIONAL


def dot(person, group, choice):
    fieldset = person.page.get_by_role("group", name=group, exact=True)
    return fieldset.get_by_role("radio", name=str(choice), exact=True)


def choose(person, group, choice):
    with person.page.expect_response(lambda response: response.request.method == "POST"):
        dot(person, group, choice).check()
    person.is_done_sending()


def creating(table, **device):
    ana = table.seat("Ana", **device)
    ana.press("Create a character")
    ana.page.wait_for_url("**/new/*")
    return ana


def exported(person):
    with person.page.expect_download() as download:
        person.follow("Export")
    return download.value.path().read_bytes()


def offer_file(person, content):
    file = {"name": "hero.json", "mimeType": "application/json", "buffer": content}
    person.page.wait_for_url("**/characters/**")
    person.field("Character file").set_input_files(file)
    person.press("Import")


def carried(person, table):
    """Someone at another table, who has imported this person's export."""
    name, content = person.title.text_content(), exported(person)
    ben = table.seat("Ben")
    offer_file(ben, content)
    expect(ben.page.get_by_text("Nothing is saved until you confirm")).to_be_visible()
    ben.press(f"Play {name}")
    assert exported(ben) == content
    return ben


@pytest.mark.journey
def test_an_exalt_is_created_edited_rolled_exported_and_imported(start_table):
    table = start_table(QWIXALTED)
    ana = creating(table)
    ana.field("Character name").fill("Zoë Reed")
    choose(ana, "Kind", "Lunar")
    choose(ana, "Caste", "No Moon")
    ana.press("Create and play")
    ana.has_odds("Survival", "6 dice")

    ana.follow("Edit")
    dot(ana, "No Moon", 4).check()
    ana.field("New Charm").fill("Owl Eyes")
    ana.press("Add Charm")
    ana.field("Dice").fill("3")
    ana.field("Only for").fill("survival")
    ana.follow("Done")
    ana.arm("Owl Eyes")
    ana.has_odds("Survival", "7 dice")
    ana.has_odds("Lore", "4 dice")
    ana.roll("Survival")

    expect(table.gm.rolls).to_contain_text(["No Moon 4 + Owl Eyes 3 = 7 dice"])
    carried(ana, start_table(QWIXALTED)).has_odds("Survival", "4 dice")


@pytest.mark.journey
def test_a_hero_is_created_edited_rolled_exported_and_imported(start_table):
    table = start_table(XCEPTIONAL)
    ana = creating(table)
    ana.field("Character name").fill("Zoë Reed")
    choose(ana, "Class", "Shooter")
    ana.field("Skill 3").fill("Juggling")
    ana.press("Create and play")
    ana.has_odds("Aim", "target 12")
    ana.has_odds("Juggling", "target 4")

    ana.follow("Edit")
    dot(ana, "Juggling", 2).check()
    ana.follow("Done")
    ana.roll("Juggling")

    expect(table.gm.rolls).to_contain_text(["Grace 4 × Rank 2 = target 8"])
    carried(ana, start_table(XCEPTIONAL)).has_odds("Juggling", "target 8")


def test_hints_follow_the_dots_and_a_new_kind_starts_afresh(start_table):
    ana = creating(start_table(QWIXALTED), viewport=SMALL_PHONE)
    hints = ana.page.get_by_role("status")

    choose(ana, "Dawn", 2)
    expect(hints).to_contain_text("This sheet has 4/3/2/1/1.")
    choose(ana, "Kind", "Lunar")
    expect(ana.page.get_by_text("Spread 5/3/1, then add 1 to Full Moon.")).to_be_visible()
    choose(ana, "Kind", "Heroic Mortal")
    expect(dot(ana, "Dawn", 5)).to_be_checked()
    choose(ana, "Kind", "Solar")

    expect(dot(ana, "Dawn", 6)).to_be_checked()
    expect(hints).to_have_text("This follows the starting rules.")


def test_a_new_caste_deals_the_dots_again_until_the_player_has_set_one(start_table):
    ana = creating(start_table(QWIXALTED))

    choose(ana, "Caste", "Night")
    expect(dot(ana, "Night", 6)).to_be_checked()
    choose(ana, "Eclipse", 4)
    choose(ana, "Caste", "Zenith")

    expect(dot(ana, "Eclipse", 4)).to_be_checked()
    expect(dot(ana, "Night", 6)).to_be_checked()


def test_a_new_class_keeps_the_scores_that_were_set_and_suggests_its_own_ranks(start_table):
    ana = creating(start_table(XCEPTIONAL))

    choose(ana, "Precognition", 4)
    choose(ana, "Class", "Shooter")

    expect(dot(ana, "Aim", 3)).to_be_checked()
    expect(dot(ana, "Precognition", 4)).to_be_checked()


def test_dots_tapped_faster_than_the_hints_arrive_all_count(start_table):
    ana = creating(start_table(QWIXALTED))
    ana.field("Character name").fill("Wren")
    waiting = []
    ana.page.route("**/new/", lambda route: waiting.append(route), times=2)

    dot(ana, "Dawn", 2).check()
    dot(ana, "Zenith", 3).check()
    with ana.page.expect_request("**/new/"):
        waiting[0].continue_()
    ana.press("Create and play")

    ana.has_odds("Melee", "2 dice")
    ana.has_odds("Survival", "3 dice")


def test_surprise_me_keeps_a_name_and_a_concept_that_were_typed(start_table):
    ana = creating(start_table(QWIXALTED))
    ana.field("Character name").fill("Wren")

    for concept in ("A ferry pilot", "A ferry thief"):
        ana.field("Concept").fill(concept)
        with ana.page.expect_navigation():
            ana.press("Surprise me")
        expect(ana.field("Character name")).to_have_value("Wren")
        expect(ana.field("Concept")).to_have_value(concept)


def test_surprise_me_fills_the_form_by_the_starting_rules(table):
    ana = creating(table)

    ana.press("Surprise me")
    expect(ana.field("Character name")).not_to_be_empty()
    expect(ana.page.get_by_role("status")).to_have_text("This follows the starting rules.")
    name = ana.field("Character name").input_value()
    ana.press("Create and play")

    expect(table.gm.party).to_contain_text(name)


def test_a_huge_file_is_refused_beside_the_field_and_another_can_follow(start_table):
    ana = start_table().seat("Ana")
    errors = ana.page.locator("#file-errors")

    offer_file(ana, b" " * 3_000_000)
    expect(errors).to_have_text("A character file can be at most 1 MB, besides a small portrait.")
    offer_file(ana, b'{\n"name": "A"\n"concept": "B"}')

    expect(errors).to_contain_text("line 3, column 1")


def test_a_player_copies_a_character_from_another_of_their_tables(start_table):
    ana = start_table(XCEPTIONAL).join("Ana")
    content = exported(ana)
    second = start_table(XCEPTIONAL, name="The Docks")
    ana.page.goto(second.invite)
    ana.field("Your name").fill("Ana")
    ana.press("Join")

    ana.follow("Copy Mother Rivet from The Observatory")
    expect(ana.title).to_have_text("Mother Rivet")
    ana.press("Play Mother Rivet")

    expect(second.gm.party).to_contain_text("Mother Rivet")
    assert exported(ana) == content


def test_a_wound_is_a_tap_away_moves_the_odds_and_is_logged(start_table):
    table = start_table(QWIXALTED)
    ana = table.join("Ana")
    ana.press("Change health")

    ana.button("Raise Wounds").dblclick()
    ana.has_odds("Survival", "3 dice")
    ana.field("Wounds").fill("4")
    ana.field("Wounds").press("Enter")
    ana.press("Lower Wounds")

    ana.has_odds("Survival", "2 dice")
    expect(ana.dialog).to_contain_text("Wounds 3")
    expect(table.gm.entries.first).to_contain_text(
        "Ana changed Oru of the Ford’s Wounds from 4 to 3"
    )


def test_a_character_is_handed_over_offered_and_claimed_by_the_first_to_ask(start_table):
    table = start_table(XCEPTIONAL)
    gm, ana, ben = table.gm, table.join("Ana"), table.seat("Ben")
    gm.follow("Mother Rivet")
    gm.follow("Edit")
    gm.is_live()

    gm.field("Played by").select_option(label="Ben")
    gm.press("Hand over")
    expect(ana.toast).to_contain_text("retired or handed over")
    gm.field("Played by").select_option(label="Whoever claims them")
    gm.press("Hand over")
    gm.is_done_sending()
    ana.press("Leave")
    expect(ana.page.get_by_role("heading", name="Prepared by the GM")).to_be_visible()
    with ana.stalled():
        ana.press("Play Mother Rivet")
        ben.press("Play Mother Rivet")
        expect(ben.title).to_have_text("Mother Rivet")

    expect(ana.page.get_by_text("Ben has just taken Mother Rivet")).to_be_visible()
    expect(gm.field("Played by").locator("option:checked")).to_have_text("Ben")


def test_a_retired_character_keeps_their_rolls_and_can_come_back(start_table):
    table = start_table(XCEPTIONAL)
    ana = table.join("Ana")
    ana.roll("Strike")
    ana.follow("Edit")
    ana.is_live()

    ana.press("Retire this character")
    expect(table.gm.party).not_to_contain_text("Mother Rivet")
    expect(table.gm.rolls).to_contain_text(["Mother Rivet"])
    ana.press("Bring back Mother Rivet")

    ana.has_odds("Strike", "target 12")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_sheet_prints_on_one_page_with_its_plain_odds(table, game, paper):
    plain = {QWIXALTED: "5 dice", XCEPTIONAL: "≤ 12"}[game]
    ana = table.join("Ana", color_scheme="dark")
    table.gm.add_complication("Darkness")
    ana.has_odds(game.skill, game.odds_at_minus_one)
    ana.press("Log")

    ana.page.emulate_media(media="print")

    line = ana.page.locator(".paper p").filter(has_text=game.skill, visible=True)
    expect(line).to_contain_text(plain)
    expect(ana.page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    assert len(re.findall(rb"/Type /Page\b", ana.page.pdf(format=paper))) == 1


def test_a_long_skill_name_is_printed_whole(start_table):
    ana = start_table(XCEPTIONAL).join("Ana", viewport={"width": 700, "height": 990})
    ana.follow("Edit")
    ana.field("New skill").fill("Computer hacking and cryptography")
    ana.press("Add skill")
    ana.follow("Done")

    ana.page.emulate_media(media="print")

    line = ana.page.locator(".paper p").filter(has_text="Computer hacking and cryptography")
    expect(line).to_be_visible()
    is_whole = "box => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight"
    assert line.evaluate(is_whole)


def test_a_hero_is_printed_with_their_ranks_and_full_scores_even_when_unconscious(start_table):
    table = start_table(XCEPTIONAL)
    ana = table.join("Ana")
    ana.page.emulate_media(media="print")
    lines = ana.page.locator(".paper p")
    expect(lines.filter(has_text="Focus")).to_contain_text("Needs a rank")

    table.gm.send(f"c/{ana.character}/track/", tracker="Rage", to=0)

    expect(ana.strip).to_contain_text("Unconscious")
    expect(lines.first).to_have_text("Strike Rank 3 ≤ 12 · 83%")
    expect(lines.first).to_be_visible()
