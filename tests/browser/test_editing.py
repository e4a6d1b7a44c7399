"""Edit mode: fields that save themselves, and two people on one sheet."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import QWIXALTED, XCEPTIONAL
from tests.browser.test_characters import creating


def card(person, name):
    return person.page.get_by_role("group", name=name, exact=True)


def beside(field):
    """Where a field says that it is saved, or why it is not."""
    return field.locator("xpath=ancestor::form").get_by_role("status")


def write(person, label, text):
    field = person.field(label).first
    field.fill(text)
    field.blur()
    expect(beside(field)).to_have_text("Saved")
    person.is_done_sending()


def edit_together(table):
    ana = table.join("Ana")
    ana.follow("Edit")
    table.gm.page.goto(ana.page.url)
    for person in table.everyone:
        person.is_live()
    return ana, table.gm


def hears_all_from(writer, reader):
    """Updates arrive in order, so one more that has arrived vouches for those before it."""
    write(writer, "Name", "Wren")
    expect(reader.title).to_have_text("Wren")


@pytest.fixture
def editors(start_table):
    return edit_together(start_table(QWIXALTED))


@pytest.fixture(params=["Notes", "Concept"])
def clash(request, editors):
    """Ana has changed the same word as the GM, and come second."""
    (ana, gm), label = editors, request.param
    write(gm, label, "Old")
    expect(ana.field(label)).to_have_value("Old")
    ana.field(label).focus()
    write(gm, label, "Theirs")
    write(ana, label, "Mine")
    return ana, gm, label


@pytest.mark.journey
def test_two_people_editing_different_fields_both_keep_their_change(table):
    ana, gm = edit_together(table)

    ana.field("Concept").fill("Half a tho")
    write(gm, "Notes", "Owes the ferryman")
    expect(ana.field("Notes")).to_have_value("Owes the ferryman")
    ana.page.keyboard.type("ught\n")

    expect(beside(ana.field("Concept"))).to_have_text("Saved")
    expect(gm.field("Concept")).to_have_value("Half a thought")
    ana.follow("Done")
    expect(ana.page.locator(".profile p")).to_contain_text(["Half a thought", "Owes the ferryman"])


def test_after_a_clash_either_writer_can_have_either_version_even_after_a_reload(clash):
    ana, gm, label = clash
    expect(ana.toast).to_contain_text(f"{label}: someone else changed the same words")
    expect(gm.field(label)).to_have_value("Mine")
    expect(beside(gm.field(label))).to_be_empty()

    gm.page.reload()
    gm.press("Use this instead")

    expect(ana.field(label)).to_have_value("Theirs")
    expect(ana.page.locator("blockquote")).to_have_text("Mine")
    ana.press_and_confirm("Discard")
    expect(gm.page.locator("blockquote")).to_have_count(0)


def test_a_clash_that_another_page_finds_is_told_there(editors):
    ana, gm = editors
    write(gm, "Notes", "Old")
    expect(ana.field("Notes")).to_have_value("Old")
    ana.page.route("**/taps/", lambda route: route.abort())
    ana.field("Notes").fill("Mine")
    write(gm, "Notes", "Theirs")

    ana.page.go_back()
    ana.page.unroute("**/taps/")

    expect(ana.toast).to_contain_text("Notes: someone else changed the same words")
    ana.follow("Edit")
    expect(ana.page.locator("blockquote")).to_have_text("Theirs")


def test_two_lines_added_at_once_both_stay_though_an_answer_is_lost(editors):
    ana, gm = editors
    write(gm, "Notes", "One")
    expect(ana.field("Notes")).to_have_value("One")
    ana.field("Notes").focus()
    write(gm, "Notes", "One\nTheirs")
    lost = []
    ana.page.route("**/taps/", lambda route: lost.append(route))

    with ana.page.expect_request("**/taps/") as sent:
        ana.field("Notes").fill("One\nMi")
    ana.page.request.fetch(sent.value)
    expect(gm.field("Notes")).to_have_value("One\nTheirs\nMi")
    ana.page.keyboard.type("ne")
    ana.field("Notes").blur()
    expect(beside(ana.field("Notes"))).to_have_text("Saving…")
    lost[0].abort()
    ana.page.unroute("**/taps/")

    expect(beside(ana.field("Notes"))).to_have_text("Saved")
    for person in editors:
        expect(person.field("Notes")).to_have_value("One\nTheirs\nMine")
    expect(ana.page.locator("blockquote")).to_have_count(0)


@pytest.mark.parametrize("leaves", ["go_back", "reload", "close"])
def test_leaving_the_page_saves_the_field_being_typed(editors, leaves):
    ana, gm = editors
    ana.field("Concept").fill("Half a thought")

    getattr(ana.page, leaves)()

    expect(gm.field("Concept")).to_have_value("Half a thought")


def test_fields_changed_offline_on_a_phone_that_is_then_locked_are_all_saved(editors):
    ana, gm = editors

    with ana.offline():
        ana.field("Notes").fill("First")
        ana.field("Concept").fill("Second")
        with ana.hidden():
            expect(beside(ana.field("Concept"))).to_have_text("Saving…")

    expect(gm.field("Notes")).to_have_value("First")
    expect(gm.field("Concept")).to_have_value("Second")


def test_a_paste_past_the_limit_is_refused_and_stays_whole_through_a_reload(editors):
    ana, _ = editors
    ana.field("Notes").fill("")
    ana.page.keyboard.insert_text("x" * 25_000)
    expect(beside(ana.field("Notes"))).to_contain_text("at most 20000")

    ana.page.reload()

    expect(beside(ana.field("Notes"))).to_contain_text("at most 20000")
    expect(ana.field("Notes")).to_have_value("x" * 25_000)
    assert ana.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    write(ana, "Notes", "Short")


def test_an_adder_keeps_the_next_name_through_a_slow_answer_and_a_reload(editors):
    ana, _ = editors
    with ana.stalled():
        ana.field("New spell").fill("Glass Rain")
        ana.page.keyboard.type("\nHigh wi")
    expect(card(ana, "Glass Rain")).to_be_visible()
    ana.page.keyboard.type("nds")

    ana.page.reload()
    expect(ana.field("New spell")).to_have_value("High winds")
    ana.field("New spell").press("Enter")
    expect(card(ana, "High winds")).to_be_visible()
    ana.page.reload()

    expect(ana.field("New spell")).to_have_value("")


def test_a_complication_is_kept_with_its_ticks_and_a_webhook_address_is_not(start_table):
    table = start_table(QWIXALTED)
    table.join("Ana")
    gm = table.gm
    gm.draft_complication("Fog", "Next roll only")
    gm.follow("Settings")
    gm.page.get_by_label("webhook").fill("https://discord.com/api/webhooks/1/hush")
    assert "hush" not in gm.page.evaluate("JSON.stringify([localStorage, sessionStorage])")

    gm.page.get_by_role("link", name="‹").click()

    expect(gm.field("Complication")).to_have_value("Fog")
    expect(gm.field("Next roll only")).to_be_checked()


def test_the_creation_form_comes_back_whole_until_its_character_is_made(start_table):
    ana = creating(start_table(QWIXALTED))
    address = ana.page.url
    ana.field("Character name").fill("Wren")
    with ana.page.expect_response("**/new/"):
        ana.tick("Lunar", role="radio")

    for leave_and_return in (ana.page.go_back, ana.page.go_forward, ana.page.reload):
        leave_and_return()

    expect(ana.field("Character name")).to_have_value("Wren")
    expect(ana.page.get_by_role("radio", name="Lunar")).to_be_checked()
    expect(ana.page.get_by_role("group", name="Full Moon")).to_be_visible()
    ana.press("Create and play")
    ana.is_live()
    ana.page.goto(address)
    expect(ana.field("Character name")).to_have_value("")


def test_a_refused_creation_form_shows_its_error(start_table):
    ana = creating(start_table(XCEPTIONAL))
    ana.field("Character name").fill("Wren")
    ana.page.locator("#choices [type=text]").last.fill("Strike")

    ana.press("Create and play")
    ana.page.wait_for_load_state()

    expect(ana.page.locator(".errorlist").first).to_be_in_viewport()


def test_dots_are_filled_up_to_the_rating(editors):
    ana, _ = editors
    dots = card(ana, "Dawn").locator(".dots")
    colours = "all => all.map(dot => getComputedStyle(dot).backgroundColor)"

    for rating in (2, 5, 1):
        dots.get_by_role("radio", name=str(rating)).check()
        drawn = dots.locator("label").evaluate_all(colours)
        assert len(drawn) - drawn.count("rgba(0, 0, 0, 0)") == rating


def test_a_field_catches_up_when_the_caret_leaves_it(editors):
    ana, gm = editors
    ana.field("Concept").focus()
    write(gm, "Concept", "A lighthouse keeper")
    hears_all_from(gm, ana)

    ana.page.keyboard.press("Tab")

    expect(ana.field("Concept")).to_have_value("A lighthouse keeper")


def test_notes_save_during_a_pause_and_keep_the_line_just_begun(editors):
    ana, gm = editors

    ana.field("Notes").fill("One\n")
    expect(gm.field("Notes")).to_have_value("One")
    ana.is_done_sending()
    ana.page.keyboard.type("Two")

    expect(gm.field("Notes")).to_have_value("One\nTwo")


def test_a_dot_that_is_still_being_sent_is_not_put_back_by_an_update(editors):
    ana, gm = editors
    dot = card(ana, "Dawn").get_by_role("radio", name="2")
    waiting = []
    ana.page.route("**/taps/", lambda route: waiting.append(route), times=1)

    dot.check()
    hears_all_from(gm, ana)

    assert dot.is_checked()
    waiting[0].continue_()
    expect(card(gm, "Dawn").get_by_role("radio", name="2")).to_be_checked()


def test_a_bad_value_is_explained_beside_its_field_and_done_does_not_drop_it(editors):
    ana, gm = editors

    ana.field("Essence").fill("11")
    ana.follow("Done")

    expect(beside(ana.field("Essence"))).to_contain_text("less than or equal to 10")
    assert ana.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect(ana.toast).to_contain_text("One field is not saved.")
    hears_all_from(gm, ana)
    expect(ana.field("Essence")).to_have_value("11")
    ana.field("Essence").fill("3")
    ana.follow("Done")
    expect(ana.page.locator(".profile dd").first).to_have_text("3")


def test_done_does_not_drop_a_dot_that_could_not_be_sent(editors):
    ana, _ = editors
    ana.page.route("**/taps/", lambda route: route.abort())

    card(ana, "Dawn").get_by_role("radio", name="2").check()
    ana.follow("Done")

    expect(ana.toast).to_contain_text("One field is not saved.")


def test_done_does_not_drop_an_entry_that_was_named_but_not_added(editors):
    ana, _ = editors

    ana.field("New spell").fill("Glass Rain")
    ana.follow("Done")

    expect(ana.toast).to_contain_text("One field is not saved.")
    ana.press("Leave anyway")
    expect(ana.roll_button("Melee")).to_be_visible()


def test_a_removal_can_be_undone_at_once_or_later(start_table):
    ana, gm = edit_together(start_table(XCEPTIONAL))

    ana.press("Remove Arc Hands")
    expect(card(gm, "Arc Hands")).to_have_count(0)
    ana.press("Undo")
    gm.press("Remove Arc Hands")
    ana.press("Bring back Arc Hands")

    expect(card(gm, "Arc Hands").get_by_label("Text")).to_have_value(
        "Her fingertips cut or weld any metal that she can touch."
    )


def test_typing_in_an_entry_that_someone_else_removes_is_kept_with_it(start_table):
    ana, gm = edit_together(start_table(XCEPTIONAL))
    card(ana, "Arc Hands").get_by_label("Name").fill("Arc Fi")

    gm.press("Remove Arc Hands")
    hears_all_from(gm, ana)
    ana.page.keyboard.type("ngers\n")

    expect(ana.toast).to_contain_text("Arc Fingers has been removed.")
    expect(card(ana, "Arc Hands")).to_have_count(0)
    ana.press("Undo")
    expect(card(gm, "Arc Fingers")).to_be_visible()


def test_an_ability_moves_between_traits_and_back(editors):
    ana, gm = editors

    for trait in ("Twilight", "Dawn", "Twilight"):
        card(ana, trait).get_by_label("Abilities").select_option("Melee")
        expect(card(gm, trait).locator("small").filter(has_text="Melee")).to_have_count(1)
        expect(card(ana, trait).get_by_label("Abilities")).to_have_value("")
    ana.follow("Done")

    ana.has_odds("Melee", "1 die")


def test_taking_up_a_weapon_puts_the_other_away_on_both_screens(editors):
    ana, gm = editors
    ana.field("New weapon").fill("Maul")
    ana.field("New weapon").press("Enter")

    for who, drawn, put_away in (
        (ana, "Maul", "Bladed ferry pole"),
        (gm, "Bladed ferry pole", "Maul"),
    ):
        card(who, drawn).get_by_label("In hand").check()
        for person in editors:
            expect(card(person, drawn).get_by_label("In hand")).to_be_checked()
            expect(card(person, put_away).get_by_label("In hand")).not_to_be_checked()
