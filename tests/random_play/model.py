"""A table in plain Python, which only ever plays forwards. It imports nothing from the product.

A correction is not a change here: `History` plays everything again without the entry.
"""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import NamedTuple

SCORES = ("Rage", "Precognition", "Grace")
RIVAL_CHIPS = {"up": "down", "down": "up"}


class Overspent(Exception):
    """Someone spends experience that they do not have."""


@dataclass
class Sheet:
    values: dict
    highs: dict
    is_npc: bool
    hidden: bool
    weapon: int
    retired: bool = False
    lurking: bool = False
    off_stage: bool = False
    sitting_out: bool = False
    chips: dict = field(default_factory=dict)

    @property
    def fallen(self):
        if "damage" in self.values:
            return self.values["damage"] == self.highs["damage"]
        return any(self.values[score] == 0 for score in SCORES)


@dataclass
class Complication:
    name: str
    only: tuple
    """Whom it is for. Empty means everyone."""
    once: bool
    spent_by: set = field(default_factory=set)
    last_round: int | None = None
    rounds: int | None = field(default=None, compare=False)

    def awaits(self, who):
        return (not self.only or who in self.only) and who not in self.spent_by

    def is_like(self, other):
        return (self.name, self.only, self.once) == (other.name, other.only, other.once)


class Prompt(NamedTuple):
    kind: str
    origin: int
    who: int | None
    """Who answers. None is the GM."""
    victim: int | None = None


class Model:
    """Characters go by their ids, and complications by the number of the entry that added them."""

    def __init__(self):
        self.sheets, self.fighters, self.round = {}, set(), 0
        self.laid, self.raised = {}, set()
        """Complications and prompts, with those that a step back or an entrance would return."""
        self.added, self.used_up = {}, set()
        """Every complication there has been, and those whose last roll has been made."""

    def apply(self, change, arguments):
        change(self, *deepcopy(arguments))
        self.raised = {p for p in self.raised if not (p.victim and self.sheets[p.victim].fallen)}

    def summary(self):
        return {
            "sheets": self.sheets,
            "complications": self.complications,
            "prompts": self.prompts,
            "fighters": self.fighters,
        }

    @property
    def present(self):
        return [who for who, sheet in self.sheets.items() if not sheet.retired]

    @property
    def on_stage(self):
        return [who for who in self.present if not self.sheets[who].off_stage]

    @property
    def party(self):
        sheets = ((who, self.sheets[who]) for who in self.present)
        return [who for who, sheet in sheets if not (sheet.is_npc or sheet.sitting_out)]

    @property
    def complications(self):
        left = ((n, c) for n, c in self.laid.items() if n not in self.used_up)
        return {n: c for n, c in left if self.round <= (c.last_round or self.round)}

    @property
    def prompts(self):
        here = {None, *self.on_stage}
        return {prompt for prompt in self.raised if {prompt.who, prompt.victim} <= here}

    def bearing_once_on(self, who):
        return [n for n, c in self.complications.items() if c.once and c.awaits(who)]

    def pass_by(self):
        """An entry that can be taken back, and changes nothing here."""

    def arrive(self, who, sheet):
        self.sheets[who] = sheet

    def set(self, who, attribute, value):
        setattr(self.sheets[who], attribute, value)

    def retire(self, who):
        self.sheets[who].retired = True
        self.fighters.discard(who)
        self.raised = {p for p in self.raised if who not in (p.who, p.victim)}

    def mark(self, who, tracker, value):
        sheet = self.sheets[who]
        if value < 0 and tracker == "experience":
            raise Overspent
        sheet.values[tracker] = max(0, min(value, sheet.highs[tracker]))

    def step(self, who, tracker, amount):
        self.mark(who, tracker, self.sheets[who].values[tracker] + amount)

    def resize(self, who, tracker, high):
        """Lost points of a score stay lost, but it neither fells nor wakes anyone."""
        sheet = self.sheets[who]
        value = sheet.values[tracker]
        if tracker in SCORES and value:
            value = max(1, high - (sheet.highs[tracker] - value))
        sheet.highs[tracker] = high
        self.mark(who, tracker, value)

    def grow(self, who, score, seen):
        """A purchase was of one step, and cannot be made from any other."""
        if self.sheets[who].highs[score] != seen:
            raise Overspent
        self.resize(who, score, seen + 1)

    def arm(self, who, chip, amount):
        chips = self.sheets[who].chips
        chips.pop(chip, None)
        chips.pop(RIVAL_CHIPS.get(chip), None)
        if amount:
            chips[chip] = amount

    def spend(self, who, chips, complications):
        """A roll takes what went into it when it was made, and nothing that has come back since."""
        for chip in chips:
            self.sheets[who].chips.pop(chip, None)
        for number in self.added.keys() & complications:
            self.added[number].spent_by.add(who)

    def is_awaited(self, number):
        complication = self.added[number]
        in_view = [w for w in self.on_stage if self.sheets[w].is_npc and not self.sheets[w].hidden]
        expected = self.on_stage if complication.only else self.party + in_view
        return any(map(complication.awaits, expected))

    def use_up(self, number):
        """It goes by who was in play at the roll, whatever is corrected later."""
        self.used_up.add(number)

    def give_back(self, number):
        self.used_up.discard(number)

    def complicate(self, number, new, was_absent):
        """One that was added because it was absent does not double when the old one comes back."""
        if was_absent:
            self.laid = {n: c for n, c in self.laid.items() if not c.is_like(new)}
        self.laid[number] = self.added[number] = new

    def clear(self, number):
        self.laid.pop(number, None)

    def end_scene(self):
        self.laid = {}
        self.raised = {p for p in self.raised if p.kind != "request"}

    def ask(self, prompt):
        """A miss asks for nothing, but keeps its place in case it is amended."""
        if prompt:
            self.raised.add(prompt)

    def close(self, prompt):
        self.raised.discard(prompt)

    def excuse(self, prompt):
        """Nobody waits for someone who is unconscious."""
        if self.sheets[prompt.who].fallen:
            self.close(prompt)

    def withdraw(self, origin):
        self.raised = {p for p in self.raised if p.origin != origin}

    def join(self, who):
        self.fighters.add(who)

    def leave(self, who):
        self.fighters.discard(who)

    def reach_round(self, number):
        self.round = number

    def end_fight(self):
        self.fighters = set()
        self.laid = {n: c for n, c in self.laid.items() if not c.last_round}
        self.raised = {p for p in self.raised if p.kind == "request"}


class History:
    """The changes that stand, each with the number of its entry if that can be taken back."""

    def __init__(self):
        self.changes, self.now = [], Model()
        self.answered = {}
        """For an entry that answered a prompt, the entry that raised the prompt."""
        self.taken_back = set()

    def record(self, entry, change, *arguments):
        self.changes.append((entry, change, arguments))
        self.now.apply(change, arguments)

    @property
    def entries(self):
        return list(dict.fromkeys(entry for entry, *_ in self.changes if entry))

    def followers(self, entry):
        answers = [answer for answer in self.entries if self.answered.get(answer) == entry]
        return [later for answer in answers for later in (answer, *self.followers(answer))]

    def take_back(self, entry):
        """Raises `Overspent`, and changes nothing, if play could not have gone that way."""
        gone, before = {entry, *self.followers(entry)}, self.now.added
        self.replay([change for change in self.changes if change[0] not in gone])
        self.taken_back |= gone
        for number, complication in self.now.added.items():
            is_due = self.now.is_awaited(number) or not complication.spent_by
            if is_due and complication.spent_by != before[number].spent_by:
                self.record(None, Model.give_back, number)

    def revise(self, entry, change, *arguments):
        """Play again as if an entry had made one of its changes with other arguments."""
        revised = (entry, change, arguments)
        self.replay([revised if old[:2] == revised[:2] else old for old in self.changes])

    def forget_the_fight(self):
        """With no fight after all, each complication has all its rounds ahead of it."""
        for _, change, arguments in self.changes:
            if change is Model.complicate:
                arguments[1].last_round = arguments[1].rounds
        self.replay(self.changes)

    def replay(self, changes):
        model = Model()
        for _, change, arguments in changes:
            model.apply(change, arguments)
        self.changes, self.now = changes, model
