"""A middling phone and link: 150 ms a round trip, 1.6 Mbit/s, and a quarter of the CPU."""

from statistics import median

from playwright.sync_api import expect, sync_playwright

from benchmarks.in_chromium import NOW
from benchmarks.stacks import product
from tests.browser.people import Room, Table
from tests.chromium import chromium
from tests.relay import Relay

ROUND_TRIP, BYTES_PER_SECOND, SLOWED = 150, 200_000, 4
FRAME = 1000 / 60
TAPS = 15

WATCH = f"""() => {{
    const isWatching = Boolean(window.taps);
    [window.taps, window.verdicts] = [[], []];
    if (isWatching) return;
    addEventListener("click", () => taps.push({NOW}), true);
    const latest = document.getElementById("latest");
    let shown = latest.firstElementChild.dataset.event;
    new MutationObserver(() => {{
        const number = latest.querySelector(".roll")?.dataset.event;
        if (number && number !== shown) verdicts.push({NOW});
        shown = number ?? shown;
    }}).observe(latest, {{childList: true}});
}}"""
FRAMES = """() => addEventListener("click", () => {
    window.frames_ = [];
    const next = (time) => frames_.push(time) < 60 && requestAnimationFrame(next);
    requestAnimationFrame(next);
}, {once: true, capture: true})"""
READY = "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"


def measure(folder):
    with product(folder / "phone") as stack, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(playwright))
        room = Room(browser, stack.url)
        table = Table(room)
        seats = [table.join(name) for name in ("Ana", "Ben")]
        table.gm.add_complication("Darkness")
        addresses = [(seat.page.url, seat.page.context.storage_state()) for seat in seats]
        for person in table.everyone:
            person.page.close()
        with link(stack) as first, link(stack) as second:
            ana, ben = (on_a_phone(room, *a) for a in zip(addresses, (first, second), strict=True))
            rows = [to_the_stage(ana, ben, "tap to a friend's stage")]
            ben.page.close()
            rows += [to_the_stage(ana, ana, "tap to verdict")]
            rows += [chips_and_a_roll(ana), tumbling(ana)]
            ana.page.close()
            return [*rows, cold_sheet(room, addresses[0], first)]


def link(stack):
    return Relay(stack.port, ROUND_TRIP / 1000, BYTES_PER_SECOND)


def on_a_phone(room, address, relay):
    url, cookies = address
    person = room.person(storage_state=cookies, has_touch=True)
    person.session = person.page.context.new_cdp_session(person.page)
    slow_down(person, SLOWED)
    person.page.goto(url.replace(room.url, relay.url))
    person.is_live()
    return person


def slow_down(person, times):
    person.session.send("Emulation.setCPUThrottlingRate", {"rate": times})


def tapper(person, *buttons):
    """Taps by position, since finding a button takes the slowed page's time."""
    boxes = [button.bounding_box() for button in buttons]

    def tap():
        for box in boxes:
            person.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        person.page.wait_for_timeout(1200)

    return tap


def delays(tapping, watching, taps_each=1):
    taps = tapping.page.evaluate("taps")[taps_each - 1 :: taps_each]
    return median(b - a for a, b in zip(taps, watching.page.evaluate("verdicts"), strict=True))


def to_the_stage(roller, watcher, name):
    """Chromium slows a page by keeping a core busy, so only the watcher's is slowed."""
    slow_down(roller, SLOWED if roller is watcher else 1)
    tap = tapper(roller, roller.roll_button("Melee"))
    tap()
    for person in {roller, watcher}:
        person.page.evaluate(WATCH)
    for _ in range(TAPS):
        tap()
    return f"Phone, {name}", f"+{delays(roller, watcher) - ROUND_TRIP:.0f} ms", "after a round trip"


def chips_and_a_roll(ana):
    tap = tapper(ana, ana.chip("Stunt"), ana.chip("Bonus"), ana.roll_button("Melee"))
    ana.page.evaluate(WATCH)
    for _ in range(TAPS):
        tap()
    trips = delays(ana, ana, taps_each=3) / ROUND_TRIP
    return "Phone, two chips and a roll", f"{trips:.2f}", "round trips after the last tap"


def tumbling(ana):
    tap, dropped = tapper(ana, ana.roll_button("Melee")), []
    for _ in range(TAPS):
        ana.send(f"c/{ana.character}/chips/", chip="bonus", state=5)
        ana.has_odds("Melee", "10 dice")
        ana.page.wait_for_timeout(300)
        ana.page.evaluate(FRAMES)
        tap()
        times = ana.page.evaluate("frames_")
        dropped.append(round((times[-1] - times[0]) / FRAME) + 1 - len(times))
    expect(ana.latest.locator(".die")).to_have_count(10)
    return "Phone, frames dropped as ten dice tumble", f"{median(dropped)}", "in the first second"


def cold_sheet(room, address, relay):
    def load():
        person = on_a_phone(room, address, relay)
        ready = person.page.evaluate(READY)
        person.page.context.close()
        return ready / 1000

    connecting = median(load() for _ in range(5))
    relay.handshake = 0
    ready = median(load() for _ in range(5))
    beside = f"{connecting:.2f} s if each connection costs a round trip to open"
    return "Phone, a cold sheet ready to roll", f"{ready:.2f} s", beside
