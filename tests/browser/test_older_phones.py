"""Chromium with features taken away, standing in for the phones that lack them."""

from playwright.sync_api import expect

TOO_OLD = "This browser is too old for Sixfold"
IOS_15 = """
    Object.defineProperty(SubmitEvent.prototype, "submitter", { get: () => null });
    for (const [owner, names] of [
        [AbortSignal, "timeout any"],
        [Array.prototype, "at findLast findLastIndex toSorted toReversed with"],
        [Document, "parseHTMLUnsafe"],
        [Document.prototype, "adoptedStyleSheets startViewTransition"],
        [Element.prototype, "moveBefore"],
        [HTMLElement.prototype, "inert popover showPopover hidePopover"],
        [HTMLFormElement.prototype, "requestSubmit"],
        [Object, "hasOwn groupBy"],
        [window, "BroadcastChannel HTMLDialogElement navigation structuredClone"],
    ]) for (const name of names.split(" ")) delete owner[name];
"""


def on_ios_15(person):
    person.page.add_init_script(IOS_15)
    person.page.reload()
    person.is_live()
    return person


def test_a_roll_is_asked_for_and_answered_on_ios_15(table, game):
    gm, ana = on_ios_15(table.gm), on_ios_15(table.join("Ana"))

    # The skill is the value of the button that submits the form.
    gm.ask_for(game.skill)
    ana.page.get_by_role("button", name=f"Answer: roll {game.skill},").click()

    expect(gm.rolls).to_contain_text([game.skill])
    expect(ana.page.get_by_text(TOO_OLD)).to_be_hidden()
    gm.follow("Recap")
    with gm.page.expect_navigation(url="**public=on*"):
        gm.tick("Leave out secrets")


def test_a_browser_from_before_ios_15_is_told_that_it_is_too_old(room):
    def without_aspect_ratio(route):
        styles = route.fetch().text().replace("aspect-ratio", "unknown-property")
        route.fulfill(body=styles, content_type="text/css")

    page = room.person().page
    page.route("**/*.css", without_aspect_ratio)
    # The oldest run no modules, so the line must need none.
    page.route("**/*.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    page.goto(room.url)

    expect(page.get_by_text(TOO_OLD)).to_be_in_viewport()


def test_a_browser_that_runs_no_script_is_told_so(room):
    page = room.person(java_script_enabled=False).page
    page.goto(room.url)

    assert page.locator(".unfit:visible").inner_text().startswith("Sixfold needs JavaScript")
