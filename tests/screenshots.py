"""Play at a real server, and save the manual's pictures: `make screenshots`."""

import re
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import expect, sync_playwright

from tests.browser.people import QWIXALTED, XCEPTIONAL, Room, Table
from tests.chromium import chromium
from tests.server import ROOT, Server

FOLDER = ROOT / "docs" / "screenshots"
PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1366, "height": 768}
GAP, BACKDROP = 16, "#6b6580"
FRAME = 60
FREEZE = """time => document.getAnimations().forEach(animation => {
    animation.pause();
    animation.currentTime = time;
})"""
SKIP_TIPS = """() => document.getElementById("tips").content.querySelectorAll("[data-tip]")
    .forEach(tip => localStorage.setItem(`tip ${tip.textContent}`, "seen"))"""


def side_by_side(*people):
    shots = [Image.open(BytesIO(person.page.screenshot())) for person in people]
    width = sum(shot.width + GAP for shot in shots) + GAP
    picture = Image.new("RGB", (width, max(shot.height for shot in shots) + 2 * GAP), BACKDROP)
    left = GAP
    for shot in shots:
        picture.paste(shot, (left, GAP))
        left += shot.width + GAP
    return picture


def save(name, *people):
    people[0].page.wait_for_timeout(1500)  # For the dice to land.
    side_by_side(*people).quantize(dither=Image.Dither.NONE).save(FOLDER / name, optimize=True)


class Film:
    """Phones side by side. Animations are stepped, since a screenshot is slower than a frame."""

    def __init__(self, *people):
        self.people, self.frames, self.durations = people, [], []

    def hold(self, milliseconds):
        self.frames.append(side_by_side(*self.people))
        self.durations.append(milliseconds)

    def tap(self, person, button):
        self.hold(350)
        box = button.bounding_box()
        left = GAP + self.people.index(person) * (PHONE["width"] + GAP)
        centre = left + box["x"] + box["width"] / 2, GAP + box["y"] + box["height"] / 2
        ImageDraw.Draw(self.frames[-1]).circle(centre, 24, outline="#ff4f6d", width=5)
        button.tap()
        person.is_done_sending()

    def roll(self, person, skill):
        self.tap(person, person.roll_button(skill))
        for watcher in self.people:
            expect(watcher.latest).to_contain_text(skill, timeout=10_000)
        for watcher in self.people:
            watcher.page.evaluate(
                "latest.firstChild.replaceWith(latest.firstChild.cloneNode(true))"
            )
        for time in (*range(0, 800, FRAME), 2000):
            for watcher in self.people:
                watcher.page.evaluate(FREEZE, time)
            self.hold(FRAME)
        self.durations[-1] = 1800

    def save(self, name):
        palette = self.frames[-2].copy()
        palette.paste("#ff4f6d", (0, 0, 200, 200))
        palette = palette.quantize()
        first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self.frames)
        first.save(
            FOLDER / name, save_all=True, append_images=rest, duration=self.durations, loop=0
        )


def seat(room, game, viewport, names, **device):
    table = Table(room, game, "Tuesday nights", viewport=viewport, has_touch=True, **device)
    for name in names:
        table.join(name, viewport=PHONE, has_touch=True, **device).page.evaluate(SKIP_TIPS)
    table.gm.page.reload()
    table.gm.is_live()
    expect(table.gm.party).not_to_contain_text("away")
    return table.everyone


def play(room):
    gm, ana, ben = seat(room, QWIXALTED, PHONE, ("Ana", "Ben"), color_scheme="dark")
    film = Film(gm, ana, ben)
    film.hold(900)
    film.tap(gm, gm.button("Darkness"))
    film.tap(gm, gm.button("Add complication"))
    ben.has_odds("Stealth", "5 dice")
    ben.page.wait_for_timeout(500)
    film.hold(1300)
    film.tap(ana, ana.chip("Stunt"))
    film.roll(ana, "Melee")
    film.save("play.gif")


def finale(room, game, scheme):
    gm, ana, *_ = seat(room, game, LAPTOP, ("Ana", "Ben", "Cy"), color_scheme=scheme)
    gm.follow("Prepare")
    gm.press("Add this adventure")
    expect(gm.field("Scene notes")).to_be_visible()
    if game is QWIXALTED:
        save("prepare.png", gm)
    gm.page.locator(".scene_list a").last.click()
    gm.button(re.compile("^Begin (The House|Platform)")).click()
    expect(gm.party).to_be_visible()
    gm.add_complication("No time")
    gm.start_fight()
    gm.pass_the_turn_to(game.characters[0])
    ana.open_list("Attack")
    ana.dialog.locator(".target").first.click()
    gm.pass_the_turn_to("Drowned" if game is QWIXALTED else "Odd glove")
    save(f"{game.title.lower()}.png", gm, ana)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data") as server,
        sync_playwright() as playwright,
    ):
        room = Room(playwright.chromium.launch(executable_path=chromium(playwright)), server.url)
        play(room)
        finale(room, QWIXALTED, "dark")
        finale(room, XCEPTIONAL, "light")


if __name__ == "__main__":
    main()
