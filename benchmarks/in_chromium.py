"""What people see: a tap reaching another person's page, and the weight of a first visit."""

from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.stacks import product
from tests.browser.people import GAMES, Room, Table
from tests.browser.weight import cold_weight
from tests.chromium import chromium

NOW = "performance.timeOrigin + performance.now()"
NOTE_TAPS = f"() => {{ times = []; addEventListener('click', () => times.push({NOW}), true) }}"
NOTE_ROLLS = f"""() => {{
    times = [];
    const log = document.querySelector('[role=log]');
    new MutationObserver(() => times.push({NOW})).observe(log, {{childList: true}});
}}"""


def measure(folder):
    rows = []
    with product(folder / "chromium") as stack, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(playwright))
        for game in GAMES:
            room = Room(browser, stack.url)
            table = Table(room, game)
            ana, ben = table.join("Ana"), table.join("Ben")
            table.gm.add_complication("Darkness")
            table.gm.page.close()
            took = tap_to_page(ana, ben, game.skill)
            rows.append((f"Chromium, tap to another's page, {game}", f"{took:.1f} ms", "median"))
            weight = cold_weight(room, ben) / 1000
            rows.append((f"Cold sheet, {game}", f"{weight:.1f} kB", "with a full page of log"))
            room.close()
    return rows


def tap_to_page(roller, watcher, skill):
    button = roller.roll_button(skill)
    button.click()
    box = button.bounding_box()
    roller.page.wait_for_timeout(500)
    roller.page.evaluate(NOTE_TAPS)
    watcher.page.evaluate(NOTE_ROLLS)
    for _ in range(40):
        roller.page.mouse.click(box["x"] + 20, box["y"] + 20)
        roller.page.wait_for_timeout(450)  # Longer than the dice's tumble.
    taps, arrivals = (person.page.evaluate("times") for person in (roller, watcher))
    return median(arrival - tap for tap, arrival in zip(taps, arrivals, strict=True))
