from playwright.sync_api import expect


def test_experience_is_spent_from_the_sheet_and_a_second_tab_cannot_buy_the_same_step(start_table):
    table = start_table()
    ana = table.join("Ana")
    other = ana.new_tab()
    for tab in (other, ana):
        tab.page.bring_to_front()
        tab.press("Spend experience")
    dialog = ana.page.get_by_role("dialog", name="Experience")
    expect(dialog).to_contain_text("Nothing earned yet")
    table.gm.send("log/award/", points=3)
    expect(dialog).to_contain_text("3 experience to spend")
    for tab in (other, ana):
        tab.page.get_by_role("button", name="Twilight").and_(tab.page.locator("[hx-get]")).click()
        tab.field("Price").fill("1")
    ana.press("Buy")
    expect(dialog).to_be_hidden()
    expect(table.gm.page.locator("#log")).to_contain_text("spends 1 experience on Twilight")
    other.press("Buy")
    expect(other.page.get_by_text("so nothing was spent")).to_be_visible()
    ana.press("Spend experience")
    expect(dialog).to_contain_text("2 experience to spend")
    expect(dialog.get_by_role("row")).to_have_count(3)
