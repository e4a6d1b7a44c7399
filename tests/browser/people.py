"""People at a table, each with a browser of their own, doing what people do.

table = start_table(QWIXALTED)
ana = table.join("Ana")
table.gm.add_complication("Darkness")
ana.roll("Melee")
expect(table.gm.rolls).to_have_count(1)
"""

import json
import re
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlencode, urljoin

from playwright.sync_api import expect

PATIENCE = 10_000
NETWORK_ERROR = re.compile(r"Failed to load resource|htmx: htmx:error: (Failed to fetch|.*aborted)")
PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 320, "height": 568}
DESKTOP = {"width": 1280, "height": 800}


@dataclass(frozen=True)
class Game:
    """A game, and what tests need to know of its first ready-made characters."""

    title: str
    characters: tuple[str, ...]
    skill: str
    """Every character has it."""
    odds: str
    """The first character's, for that skill."""
    odds_at_minus_one: str
    chip: str
    """It makes a roll easier by one."""
    sure_hit: str
    """Faces with which the first character's usual attack hits a new NPC."""

    def __str__(self):
        return self.title


QWIXALTED = Game(
    "Qwixalted",
    ("Oru of the Ford", "Nine Winters Magpie", "Tavi Emberwake"),
    "Survival",
    "5 dice, 97%, exceptional 24%",
    "4 dice, 94%",
    "Stunt",
    "654111",
)
XCEPTIONAL = Game(
    "Xceptional",
    ("Mother Rivet", "Penny Parallax", "Switchboard Sal"),
    "Strike",
    "target 12, 83%",
    "target 8, 69%",
    "Shift up",
    "11",
)
GAMES = (QWIXALTED, XCEPTIONAL)


class Room:
    """Everyone's devices, and everything that went wrong on them."""

    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.devices, self.faults = [], []

    def person(self, viewport=PHONE, **options):
        device = self.browser.new_context(viewport=viewport, **options)
        device.set_default_timeout(PATIENCE)
        device.on("weberror", lambda failure: self.faults.append(str(failure.error)))
        device.on("console", self._note_complaint)
        device.on("response", self._note_crash)
        self.devices.append(device)
        return Person(device.new_page())

    def _note_complaint(self, message):
        # Tests cut the network and send bad values on purpose.
        if message.type == "error" and not NETWORK_ERROR.match(message.text):
            self.faults.append(message.text)

    def _note_crash(self, response):
        if response.status == 500 or (response.status == 404 and "/static/" in response.url):
            self.faults.append(f"{response.status} from {response.url}")

    def close(self):
        for device in self.devices:
            device.close()


class Table:
    """People get their seats over HTTP, so each browser loads only the page that a test needs."""

    def __init__(self, room, game=QWIXALTED, name="The Observatory", gm="Morgan", **device):
        self.room, self.game, self.players = room, game, []
        self.gm = room.person(**{"viewport": DESKTOP} | device)
        self._start(name, gm)
        self.invite = self.gm.field("Invite link").input_value()
        self.gm.is_live()

    @property
    def everyone(self):
        return [self.gm, *self.players]

    def seat(self, name, **device):
        """A player who has yet to choose a character."""
        return self._add(name, None, device)

    def join(self, name, plays=None, **device):
        """A player on their sheet. By default each takes the next of the game's characters."""
        player = self._add(name, plays or self.game.characters[len(self.players)], device)
        player.is_live()
        return player

    def seat_without_a_page(self, name, plays):
        player = self.room.person()
        player.submit(f"{player.submit(self.invite, name=name)}characters/", name=plays)

    def _add(self, name, plays, device):
        player = self.room.person(**device)
        self._sit_down(player, name, plays)
        self.players.append(player)
        return player

    def _start(self, name, gm):
        answers = {"table_name": name, "name": gm, "game": self.game.title.lower()}
        self.gm.page.goto(self.gm.submit(self.room.url, **answers))

    def _sit_down(self, player, name, plays):
        table = player.submit(self.invite, name=name)
        player.page.goto(player.submit(f"{table}characters/", name=plays) if plays else table)

    def watch(self, query="", viewport=DESKTOP, **device):
        """The table screen, in a browser that has no seat."""
        self.gm.follow("Settings")
        link = self.gm.field("Table screen link").input_value()
        self.gm.page.get_by_role("link", name="‹").click()
        self.gm.is_live()
        screen = self.room.person(viewport, **device)
        screen.page.goto(link + query)
        screen.is_live()
        return screen


class ClickedTable(Table):
    """People click their way to their seats, for the tests that are about getting there."""

    def _start(self, name, gm):
        self.gm.page.goto(self.room.url)
        self.gm.field("Table name").fill(name)
        self.gm.field("Your name").fill(gm)
        self.gm.tick(self.game.title, role="radio")
        self.gm.press("Start a table")

    def _sit_down(self, player, name, plays):
        player.page.goto(self.invite)
        player.field("Your name").fill(name)
        player.press("Join")
        if plays:
            player.press(f"Play {plays}")
            # The list of characters is live too, so that says nothing of having left it.
            expect(player.stage).to_be_visible()


class Person:
    def __init__(self, page):
        self.page = page
        self.status = page.locator("#live")
        self.title = page.get_by_role("heading", level=1)
        self.toast = page.locator("#toast")
        self.outbox = page.locator("#outbox")
        self.stage = page.get_by_role("region", name="Latest")
        self.latest = page.locator("#latest")
        self.strip = page.locator(".strip")
        self.party = page.locator(".party, .roster")
        self.prompts = page.locator(".prompt")
        self.dialog = page.get_by_role("dialog")
        self.turn = page.locator(".turn > p, .turn-bar > p")
        # A phone keeps its log up to date behind a tab, where no role would find it.
        self.entries = page.locator("[role=log] article")
        self.rolls = self.entries.filter(has=page.locator(".verdict"))

    def submit(self, url, **answers):
        """Send the form at `url` with this browser's cookies but no page. Says where it leads."""
        token = re.search(r'"csrfmiddlewaretoken" value="(\w+)"', self.page.request.get(url).text())
        form = {"csrfmiddlewaretoken": token[1], **answers}
        response = self.page.request.post(url, form=form, max_redirects=0)
        assert response.status == 302, response.text()
        return urljoin(url, response.headers["location"])

    def send(self, path, **fields):
        """Set a scene without its screens: post to an address under this person's table."""
        headers = json.loads(self.page.locator("body").get_attribute("hx-headers:inherited"))
        headers |= {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
        url = re.match(r".*/t/\w+/", self.page.url)[0] + path
        response = self.page.request.post(url, data=urlencode(fields, doseq=True), headers=headers)
        assert response.ok, response.text()

    @property
    def character(self):
        """The id of the character whose sheet is open."""
        return int(re.search(r"/c/(\d+)/", self.page.url)[1])

    def stop_the_clock(self):
        """From now on the page's time passes only by `page.clock.run_for`."""
        self.page.clock.install(time=0)
        self.page.reload()
        self.is_live()
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 1)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def press(self, name):
        self.button(name).click()

    def press_and_confirm(self, name):
        self.page.once("dialog", lambda dialog: dialog.accept())
        self.press(name)

    def follow(self, link):
        self.page.get_by_role("link", name=link, exact=True).click()

    def tick(self, name, role="checkbox"):
        self.page.get_by_role(role, name=name, exact=True).check()

    def is_live(self):
        expect(self.status).to_have_text("Live")

    def new_tab(self):
        tab = Person(self.page.context.new_page())
        tab.page.goto(self.page.url)
        tab.is_live()
        return tab

    def roll_button(self, skill):
        return self.button(re.compile(f"^Roll {re.escape(skill)},"))

    def has_odds(self, skill, odds):
        """The button's name starts with these odds, such as "5 dice" or "target 6, 64%"."""
        name = re.compile("^" + re.escape(f"Roll {skill}, {odds}") + "(,|$)")
        expect(self.roll_button(skill)).to_have_accessible_name(name)

    def roll(self, skill):
        """Tap a skill, and wait for the result."""
        with self.page.expect_response("**/taps/"):
            self.roll_button(skill).click()
        expect(self.latest.locator(".verdict")).to_contain_text(skill)

    def roll_often(self, skill, times):
        """Fill the log. The taps go straight to the server, which is quicker than clicking."""
        send = """async (button, times) => {
            const headers = JSON.parse(document.body.getAttribute("hx-headers:inherited"));
            const body = new URLSearchParams({[button.name]: button.value});
            for (let sent = 0; sent < times; sent++) {
                const url = button.form.getAttribute("hx-post");
                const answer = await fetch(url, {method: "POST", headers, body});
                if (!answer.ok) throw Error(await answer.text());
            }
        }"""
        self.roll_button(skill).evaluate(send, times)

    def is_done_sending(self):
        expect(self.page.locator(".htmx-request, [aria-busy]")).to_have_count(0)

    def chip(self, name):
        return self.button(re.compile(rf"^{re.escape(name)}( \S+)?$"))

    def arm(self, power):
        """Tap one of the character's own powers in the tray, which closes it."""
        self.page.locator(".tray-button").click()
        self.dialog.locator(".power").filter(has_text=power).click()

    def draft_complication(self, name, *ticks, counts_as=None, weight=None):
        """`ticks` are boxes among the options: characters, Traits, skills, "Next roll only"."""
        self.field("Complication").fill(name)
        if ticks or counts_as or weight:
            closed = self.page.locator("#complication-form details:not([open]) > summary")
            while closed.count():
                closed.first.click()
        for box in ticks:
            self.tick(box)
        if counts_as:
            self.field("Counts as").select_option(label=counts_as)
        if weight:
            self.field("Weight").select_option(str(weight))

    def add_complication(self, name, *ticks, **options):
        self.draft_complication(name, *ticks, **options)
        self.press("Add complication")
        expect(self.button(f"Clear {name}")).to_be_visible()

    def open_list(self, name):
        """Open a dialog, and wait for what it fetches."""
        with self.page.expect_response(lambda response: response.request.method == "GET"):
            self.press(name)
        self.is_done_sending()

    def allow_real_dice(self):
        self.follow("Settings")
        with self.page.expect_response("**/taps/"):
            self.tick("Allow real dice")
        self.page.get_by_role("link", name="‹").click()
        self.is_live()

    def ask_for(self, skill, seen_by=None):
        self.open_list("Ask for a roll")
        if seen_by:
            self.page.get_by_text("unless you choose").click()
            self.field("Who sees the answers").select_option(label=seen_by)
        self.press(skill)

    def answer(self, roll, faces):
        """`roll` is the skill and as much of its odds as matters: "Lore, 3 dice"."""
        self.field("Real dice").fill(faces)
        self.button(re.compile(f"^Answer: roll {roll},")).click()
        expect(self.field("Real dice")).to_have_value("")

    def add_npcs(self, name, count):
        self.field("NPC name").fill(name)
        self.field("How many").fill(str(count))
        self.press("Add NPC")
        expect(self.member(name).locator(".health")).to_have_count(count)

    def member(self, name):
        """A row of the list of everyone on stage."""
        return self.party.locator(".member").filter(has=self.page.locator("h3", has_text=name))

    def open_card(self, name):
        self.open_list(re.compile(f"^{re.escape(name)}’s health"))

    def start_fight(self):
        self.open_list("Start combat")
        self.press("Roll initiative")
        expect(self.turn).to_be_visible()

    def pass_the_turn_to(self, name):
        """As the GM. The app threw initiative, so the order is not known."""
        whose = self.turn.locator("b")
        for _ in range(20):
            if (now := whose.text_content()).startswith(name):
                return
            self.press("Next turn")
            expect(whose).not_to_have_text(now)
        raise AssertionError(f"{name} never has the turn.")

    def attack(self, target, using, faces=None):
        """From the stage on one's own turn, and otherwise from the Party tab."""
        if self.page.locator(".sheet-page").count() and not self.button("Attack").count():
            self.press("Party")
            self.open_list("Attack someone")
            self._strike(target, using, faces)
            self.press("Sheet")
        else:
            self.open_list(re.compile("^Attack…?$"))
            self._strike(target, using, faces)

    def _strike(self, target, using, faces):
        self.dialog.get_by_text(using, exact=True).click()
        if faces:
            self.field("Real dice for the attack").fill(faces)
        self.button(re.compile(f"^Attack {target} with {using},")).click()
        expect(self.dialog).to_have_count(0)

    def correct(self, saying, correction):
        """On the GM's phone: void, undo or reveal the newest entry that says this."""
        self.press("Log")
        entry = self.entries.filter(has_text=saying).first
        entry.get_by_label(re.compile("Correct this entry|More about this roll")).click()
        self.dialog.or_(entry).get_by_role("button", name=correction).click()
        self.is_done_sending()
        self.page.keyboard.press("Escape")
        self.page.locator("[data-show=main]").click()

    def log_numbers(self):
        """The entries' event numbers, from the top of the log down."""
        return self.entries.evaluate_all("all => all.map(entry => Number(entry.dataset.event))")

    @contextmanager
    def asleep(self):
        """A headless tab is never hidden, so the page is told that it is, and loses its network."""
        with self.hidden(), self.offline():
            yield

    @contextmanager
    def hidden(self):
        hide = """hidden => {
            Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
        }"""
        self.page.evaluate(hide, True)
        yield
        self.page.evaluate(hide, False)

    @contextmanager
    def stalled(self):
        """Taps leave the page, and reach the server only afterwards."""
        held = []
        self.page.route("**/taps/", lambda route: held.append(route))
        yield held
        self.page.unroute("**/taps/")

    @contextmanager
    def offline(self):
        self.page.context.set_offline(True)
        yield
        self.page.context.set_offline(False)
