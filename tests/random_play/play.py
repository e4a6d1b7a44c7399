"""One table in play: its people, their pages, the dice, and the model's account of it."""

from dataclasses import dataclass

from sheets.games.registry import game_of
from tests.cast import Cast
from tests.random_play import stored
from tests.random_play.model import History, Model
from tests.random_play.pages import Page


@dataclass
class Secret:
    """Words that only some may be sent. Each is filed under its entry's number, or its NPC."""

    words: str
    knowers: set


class Play(Cast):
    def __init__(self, game, random):
        super().__init__(game)
        self.random, self.history = random, History()
        self.is_qwixalted = game == "qwixalted"
        self.everyone = {self.gm, self.ana, self.ben, None}
        self.secrets, self.pages = {}, {}
        self.faces = (1, 1)
        """The next throws show the first of these on one die, and the second on the rest."""
        self.hits = {}
        """The hit behind each attack and each defence."""
        self.initiatives = {}
        """For each entry that rolled initiative in the open, those who still go by it."""
        self.asked = {}
        """The visibility of each request."""
        self.clocks, self.clock_steps, self.counted = {}, {}, {}
        """Each clock's size, each step's clock and amount, and each request's clock."""
        self.contests = set()
        self.casts, self.begun, self.showings = {}, {}, {}
        """Each prepared scene's NPCs, and the scene or handout of each entry that brought one."""
        self.notes = {}
        """The author of each line that has not been withdrawn."""
        self.answers = []
        """Who has been sent what, in answer to the taps of this move."""
        self.taps = []
        for person in (self.ana, self.ben):
            self.admit(person.character)

    @property
    def model(self):
        return self.history.now

    def throw(self, count):
        return (self.faces[0], *[self.faces[1]] * count)[:count]

    def tap(self, person, route, *args, refused=False, **data):
        """Post, and return the number of the last event. The model says if it is to be refused."""
        response = person.post(route, *args, **data)
        self.answers.append((person, response.text))
        self.taps.append(f"{person.seat.name}: {route} {args} {data} {response.status_code}")
        expected = (409, 422) if refused else (200, 204, 302)
        assert response.status_code in expected, f"Wrong answer: {response.text[:300]}"
        self.table.refresh_from_db()
        self.taps[-1] += f", now at {self.table.last_event}"
        return self.table.last_event

    def record(self, entry, change, *arguments):
        self.history.record(entry, change, *arguments)

    def admit(self, character):
        self.record(None, Model.arrive, character.pk, stored.sheet(self.table, character))

    def character(self, who):
        return game_of(self.table).character(self.table.pk, who)

    def player_of(self, who):
        return next((p for p in (self.ana, self.ben) if p.character_id == who), self.gm)

    def show(self, entry, who):
        for flag in ("hidden", "off_stage"):
            self.record(entry, Model.set, who, flag, False)
        self.secrets.pop(("npc", who), None)

    def bring_into_view(self, who):
        """Wherever it was, and even if it was being kept hidden."""
        self.show(None, who)
        self.record(None, Model.set, who, "lurking", False)

    def follow_the_round(self):
        """The moves that pass the turn check the round. The model has what comes of it."""
        if self.model.round != self.table.round:
            self.record(None, Model.reach_round, self.table.round)

    def follow_the_handouts(self):
        """A handout is everyone's while any entry that showed it stands."""
        shown = {self.showings.get(entry) for entry in self.history.entries}
        for handout in self.showings.values():
            knowers = self.everyone if handout in shown else {self.gm}
            self.secrets["handout", handout].knowers = knowers

    def chance(self, probability):
        return self.random.random() < probability

    def pick(self, options):
        """One of them. With none, the move gives way to another."""
        if not (options := list(options)):
            raise NotNow
        return self.random.choice(options)

    def someone(self, test=lambda sheet: True):
        return self.pick(who for who in self.model.on_stage if test(self.model.sheets[who]))

    def some(self):
        first = self.someone()
        return [who for who in self.model.on_stage if who == first or self.chance(0.4)]

    def refresh_pages(self):
        """Every page hears the stream. A sheet closes when its character retires, and reopens."""
        npcs = [who for who in self.model.present if self.model.sheets[who].is_npc]
        self.gm.character_id = npcs[0] if npcs else None
        wanted = {
            ("the GM", "gm", None): (self.gm, "gm", self.gm),
            ("the room", "display", None): (self.gm, "display", None),
            ("Ana", "notes", None): (self.ana, "notes", self.ana),
            ("the GM", "prepare", None): (self.gm, "prepare", self.gm),
        }
        for person, screen in (
            (self.ana, "sheet"), (self.ben, "sheet"), (self.ben, "edit"), (self.gm, "sheet")
        ):  # fmt: skip
            if person.character_id in self.model.present:
                wanted[person.seat.name, screen, person.character_id] = person, screen, person
        self.pages = {key: page for key, page in self.pages.items() if key in wanted}
        for page in self.pages.values():
            page.listen()
        self.pages |= {key: Page(*how) for key, how in wanted.items() if key not in self.pages}


class NotNow(Exception):
    """A move makes no sense at the table as it stands. It is raised before any tap."""


def need(condition):
    if not condition:
        raise NotNow
