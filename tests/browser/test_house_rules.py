"""A chase on a clock, an argument as a contest, and a handful of plain dice."""

from playwright.sync_api import expect


def test_a_chase_and_an_argument(start_table):
    table = start_table()
    gm = table.gm
    gm.allow_real_dice()
    ana, ben = table.join("Ana", viewport={"width": 360, "height": 740}), table.join("Ben")

    gm.press("New clock")
    gm.field("Clock name").fill("Catch the thief")
    gm.field("Boxes").fill("4")
    gm.press("Start the clock")
    for step in ("Fill", "Fill", "Empty"):
        gm.press(f"{step} a box of Catch the thief")
    gm.is_done_sending()
    expect(ana.page.locator(".clock_glance")).to_contain_text("1/4")
    for button in ana.page.locator(".rolls button").all():
        expect(button).to_be_in_viewport(ratio=1)

    gm.open_list("Ask for a roll")
    gm.field("Counts toward").select_option(label="Catch the thief")
    gm.dialog.get_by_text("Offer a choice of skills").click()
    gm.tick("Melee")
    gm.tick("Survival")
    gm.page.reload()
    gm.open_list("Ask for a roll")
    gm.press("Ask for one of these")
    expect(ana.prompts).to_contain_text("Melee or Survival")
    ana.field("Real dice").fill("66611")
    ana.roll("Survival")
    expect(ben.latest).to_contain_text("The clock is full: Catch the thief")
    expect(gm.prompts).to_contain_text("6 successes in all")
    count = gm.page.locator(".answers .tally")
    assert count.evaluate("line => line.scrollWidth <= line.clientWidth")
    gm.press("Withdraw")

    ana.press("Party")
    ana.open_list("Contest")
    ana.field("Rolls").select_option("Survival")
    ana.field("The other rolls").select_option("Melee")
    ana.press("Call the contest")
    ana.press("Sheet")
    expect(ana.prompts).to_be_in_viewport(ratio=1)
    ana.answer("Survival", "65411")
    expect(ben.prompts).to_contain_text("Contest against Oru of the Ford")
    expect(ben.prompts).to_be_in_viewport(ratio=1)
    ben.answer("Melee", "4")
    result = "Oru of the Ford wins the contest against Nine Winters Magpie by 3"
    expect(ben.latest).to_contain_text(result)
    expect(gm.rolls.first).not_to_contain_text("Success")

    gm.open_list("Contest")
    gm.field("Rolls").select_option("Melee")
    expect(gm.dialog.get_by_role("status")).to_contain_text("Tie")
    gm.press("Close")
    gm.open_list("Plain dice")
    gm.press("Plain dice, 3 dice")
    expect(ben.latest.get_by_role("img", name="Die showing")).to_have_count(3)
