"""Where names in a right-to-left script fall on the screen."""

from playwright.sync_api import expect

from tests.browser.people import QWIXALTED

LEFT_EDGES = """(element, words) => {
  const text = document.createTreeWalker(element, NodeFilter.SHOW_TEXT).nextNode();
  return words.map((word) => {
    const range = new Range();
    range.setStart(text, text.data.indexOf(word));
    range.setEnd(text, text.data.indexOf(word) + word.length);
    return range.getBoundingClientRect().left;
  });
}"""


def test_a_sum_with_two_arabic_names_reads_in_order(start_table):
    table = start_table(QWIXALTED)
    ana = table.join("Ana")
    table.gm.field("Complication").fill("مطر")
    table.gm.field("Complication").press("Enter")
    expect(table.gm.field("Complication")).to_be_empty()
    table.gm.field("Complication").fill("ظلام –３")
    table.gm.field("Complication").press("Enter")
    expect(ana.strip).to_contain_text("−3")
    ana.roll("Melee")

    sum_ = table.gm.rolls.locator(".sum span").first
    edges = sum_.evaluate(LEFT_EDGES, ["6", "مطر", "1", "ظلام", "3", "=", "2"])
    assert edges == sorted(edges)
