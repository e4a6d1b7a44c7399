"""Starting a session, and catching up on the last one."""

from playwright.sync_api import expect


def test_a_player_who_comes_back_is_offered_the_last_session_once(start_table):
    table = start_table()
    gm, ana, ben = table.gm, table.join("Ana"), table.join("Ben")
    gm.send("log/scene/", title="The bridge")
    gm.send("log/note/", text="The butler did it", private=1)
    ana.roll("Lore")
    gm.press("More")
    gm.press("Name or start a session")
    gm.field("Name of the next session (optional)").fill("The flood")
    gm.press("Start session 2")
    expect(gm.toast).to_contain_text("It has begun")

    for player in (ana, ben):
        with player.page.expect_response("**/recap/offered/"):
            player.page.reload()
    place = ben.roll_button("Lore").bounding_box()
    assert ben.page.locator("#recap-offer").bounding_box() == ben.latest.bounding_box()
    ben.press("Dismiss")
    expect(ben.page.locator("#recap-offer")).to_be_hidden()
    assert ben.roll_button("Lore").bounding_box() == place
    ben.page.reload()
    expect(ben.page.locator("#recap-offer")).to_have_count(0)

    ana.page.get_by_role("link", name="Previously").click()
    expect(ana.page.locator(".story")).to_contain_text("The bridge")
    expect(ana.page.get_by_role("link", name="CSV")).to_be_in_viewport(ratio=1)
    ana.follow("Session 2 ›")
    expect(ana.page.locator(".story h2")).to_have_text("Session 2: The flood")

    gm.follow("Recap")
    secret = gm.page.get_by_text("The butler did it")
    expect(secret).to_be_visible()
    with gm.page.expect_navigation():
        gm.tick("Leave out secrets")
    expect(secret).to_have_count(0)
    gm.page.go_back()
    expect(secret).to_be_visible()
    expect(gm.field("Leave out secrets")).not_to_be_checked()
    gm.press("Name or start a session")
    gm.field("Name of session 1").fill("The ford")
    gm.press("Save name")
    expect(gm.page.locator(".story h2")).to_have_text("Session 1: The ford")


def test_the_offer_of_the_last_session_gives_the_stage_up_to_play(start_table):
    table = start_table()
    gm, ana = table.gm, table.join("Ana")
    ana.roll("Lore")
    gm.press("More")
    gm.press("Name or start a session")
    gm.press("Start session 2")
    expect(gm.toast).to_contain_text("It has begun")
    ana.page.reload()
    offer = ana.stage.get_by_role("link", name="Previously")
    expect(offer).to_be_visible()
    gm.add_complication("Rain")
    expect(offer).to_be_hidden()
