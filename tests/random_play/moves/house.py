"""Clocks, contests and plain dice. An invariant works out what they should come to."""

from tests.random_play.model import Model, Prompt
from tests.random_play.moves.registry import move
from tests.random_play.moves.rolls import can_roll, is_answerable, load, requests
from tests.random_play.play import Secret, need


@move(fight=0.3, story=2)
def start_clock(play):
    name, size = f"Doom {play.table.last_event}.", play.pick((1, 2, 4))
    secret = play.pick(("", "on"))
    play.tap(play.gm, "start-clock", name=name, size=size, secret=secret)
    clock = play.table.clocks.latest("pk").pk
    play.clocks[clock] = size
    if secret:
        play.secrets["clock", clock] = Secret(name, {play.gm})


@move(fight=0.5, story=3)
def step_clock(play):
    clock, step = play.pick(play.clocks), play.pick((1, 1, -1))
    refused = not 0 <= play.table.clocks.get(pk=clock).filled + step <= play.clocks[clock]
    entry = play.table.last_event + 1  # News of a full clock may follow it.
    play.tap(play.gm, "step-clock", clock, refused=refused, **{"back": ""} if step < 0 else {})
    if not refused:
        play.clock_steps[entry] = clock, step
        play.record(entry, Model.pass_by)


@move(fight=0.1, story=0.7)
def reveal_clock(play):
    clock = play.pick(clock for clock in play.clocks if ("clock", clock) in play.secrets)
    play.tap(play.gm, "reveal-clock", clock)
    del play.secrets["clock", clock]


@move(fight=0.1, story=0.3)
def remove_clock(play):
    clock = play.pick(play.clocks)
    play.tap(play.gm, "remove-clock", clock)
    del play.clocks[clock]


def expect_rolls(play, origin, characters):
    play.asked[origin] = "everyone"
    for who in characters:
        play.record(None, Model.ask, Prompt("request", origin, who))


@move(fight=0.5, story=4)
def ask_toward_a_clock(play):
    clock, party = play.pick(play.clocks), play.model.party
    need(party)
    finished = [p for p in requests(play) if not is_answerable(play, p.origin)]
    choice = ["Dodge", "Lore" if play.is_qwixalted else "Parry"]
    skills = play.pick(({"choice": choice}, {"any_skill": "on"}))
    origin = play.tap(play.gm, "ask", clock=clock, **skills)
    play.counted[origin] = clock
    for prompt in finished:
        play.record(None, Model.excuse, prompt)
    expect_rolls(play, origin, party)


@move(fight=0.5, story=4)
def call_contest(play):
    first = play.someone()
    second = play.pick(who for who in play.model.on_stage if who != first)
    need(can_roll(play, first) and can_roll(play, second))
    caller = play.gm if play.model.sheets[second].hidden else play.player_of(first)
    origin = play.tap(caller, "contest", first=first, second=second, first_skill="Dodge")
    play.contests.add(origin)
    expect_rolls(play, origin, (first, second))


@move(fight=0.3, story=1.5)
def throw_plain_dice(play):
    load(play, play.chance(0.5))
    play.record(play.tap(play.gm, "plain-dice", dice=play.pick((1, 2, 3))), Model.pass_by)
