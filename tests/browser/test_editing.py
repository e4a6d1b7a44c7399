"""Edit mode: fields that save themselves, and two people on one sheet."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import QWIXALTED, XCEPTIONAL, Person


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
    """Ana's text has come second, and she is typing on."""
    (ana, gm), label = editors, request.param
    ana.field(label).focus()
    write(gm, label, "Theirs")
    ana.field(label).fill("Mine")
    if label == "Concept":
        ana.field(label).press("Enter")
    expect(beside(ana.field(label)).locator("blockquote")).to_have_text("Theirs")
    ana.is_done_sending()
    ana.page.keyboard.type(" too")
    return ana, ana.field(label), gm.field(label)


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


def test_the_later_writer_can_save_their_text_over_the_one_they_were_shown(clash):
    ana, mine, theirs = clash
    expect(theirs).to_have_value("Theirs")

    # Pressing takes the focus from the field, which is refused once more before the release.
    ana.button("Save mine").hover()
    with ana.page.expect_response(lambda response: response.status == 409):
        ana.page.mouse.down()
    ana.is_done_sending()
    ana.page.mouse.up()

    expect(beside(mine)).to_have_text("Saved")
    expect(theirs).to_have_value("Mine too")


def test_the_later_writer_can_take_the_other_text_and_undo_that(clash):
    ana, mine, theirs = clash

    ana.press("Use theirs")
    expect(beside(mine)).to_have_text("Saved")
    expect(mine).to_have_value("Theirs")
    ana.press("Undo")

    expect(theirs).to_have_value("Mine too")


def test_enter_does_not_settle_a_conflict(clash):
    ana, mine, theirs = clash

    with ana.page.expect_response(lambda response: response.request.method == "POST"):
        mine.press("Enter")
    hears_all_from(ana, Person(theirs.page))

    expect(theirs).to_have_value("Theirs")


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
    ana.page.route("**/rating/", lambda route: waiting.append(route), times=1)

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
    expect(ana.toast).to_contain_text("One field is not saved.")
    hears_all_from(gm, ana)
    expect(ana.field("Essence")).to_have_value("11")
    ana.field("Essence").fill("3")
    ana.follow("Done")
    expect(ana.page.locator(".profile dd").first).to_have_text("3")


def test_done_does_not_drop_a_dot_that_could_not_be_sent(editors):
    ana, _ = editors
    ana.page.route("**/rating/", lambda route: route.abort())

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
