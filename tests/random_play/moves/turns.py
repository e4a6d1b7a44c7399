"""Initiative, a fight's order, and passing the turn."""

from sheets.games.registry import game_of
from sheets.games.situation import Situation
from sheets.models.complication import in_play
from tests.entries import roll_in
from tests.random_play.model import Model
from tests.random_play.moves.registry import move
from tests.random_play.moves.rolls import load, spend
from tests.random_play.play import need


def roll_initiative(play, fighters, person, *address, can_be_undone=True, **data):
    """It shows all but those kept hidden. Each holds a place for as long as its entry stands."""
    before, sheets = play.table.last_event, play.model.sheets
    load(play, play.chance(0.5))
    play.tap(person, *address, **data)
    entry = before + 1 if can_be_undone else None
    for earlier in play.initiatives.values():
        earlier.difference_update(fighters)
    in_view = {who for who in fighters if not sheets[who].lurking}
    play.initiatives[entry] = in_view or set(fighters)
    if play.is_qwixalted:
        rolls = play.events(kind="initiative_roll", number__gt=before)
        spend(play, entry, *rolls.values_list("character_id", flat=True))
    for who in fighters:
        play.record(None, Model.leave, who)
        play.record(entry, Model.join, who)
        if who in in_view and sheets[who].is_npc:
            play.show(entry, who)


def leave(play, who):
    """A fight ends when the last one leaves it."""
    if play.model.fighters == {who}:
        play.record(None, Model.end_fight)
    play.record(None, Model.leave, who)


@move(fight=8, story=1)
def start_fight(play):
    """An ambush has everyone on stage in it."""
    need(not play.model.fighters and play.model.on_stage)
    fighters = play.model.on_stage if play.chance(0.6) else play.some()
    roll_initiative(play, fighters, play.gm, "start-fight", characters=fighters)


@move(fight=3, story=0.5)
def start_fight_with_real_dice(play):
    need(not play.model.fighters)
    who = play.someone(lambda sheet: not (sheet.is_npc or sheet.fallen))
    fighters, face = sorted({who, *play.some()}), play.pick((1, 5))
    dice = 1
    if play.is_qwixalted:
        game = game_of(play.table)
        situation = Situation(game, play.character(who), in_play(play.table.pk))
        attempt = game.combat.initiative(situation.character, situation.by_name)
        dice = situation.plan(attempt, True).dice
    need(dice)
    data = {"characters": fighters, f"{who}-faces": str(face) * dice}
    play.tap(play.gm, "start-fight", refused=True, **data)
    play.tap(play.gm, "real-dice", allowed="on")
    roll_initiative(play, fighters, play.gm, "start-fight", **data)
    play.tap(play.gm, "real-dice")
    roll = roll_in(play.events(kind="initiative_roll", character_id=who).last())
    assert (roll.faces, roll.by_hand) == ((face,) * dice, True), "Thrown again: real dice"


@move(fight=0.7, story=0.2)
def reroll(play):
    """Those who are off stage lose their places."""
    fighters = [who for who in play.model.on_stage if who in play.model.fighters]
    need(fighters)
    for who in sorted(play.model.fighters):
        play.record(None, Model.leave, who)
    roll_initiative(play, fighters, play.gm, "reroll", can_be_undone=False)


@move(fight=2, story=0.5)
def join_or_leave(play):
    need(play.model.fighters)
    who = play.someone()
    if who in play.model.fighters:
        play.tap(play.player_of(who), "leave-fight", who)
        leave(play, who)
    else:
        roll_initiative(play, [who], play.player_of(who), "join-fight", who)


def turn_now(play):
    return play.table.round, play.table.combatants.get(has_turn=True).character_id


def turn_after(play, turn, step):
    """The round and the fighter that are a step away, if anyone is there to act."""
    order = list(play.table.combatants.values_list("character_id", flat=True))
    number, holder = turn
    for steps in range(1, len(order) + 1):
        laps, place = divmod(order.index(holder) + steps * step, len(order))
        sheet = play.model.sheets[order[place]]
        if not (sheet.hidden or sheet.sitting_out or sheet.fallen):
            return number + laps, order[place]
    return None


@move(fight=8, story=4)
def next_turn(play):
    current = play.pick(play.table.combatants.filter(has_turn=True))
    expected = turn_after(play, turn_now(play), 1)
    play.tap(play.player_of(current.character_id), "next-turn", current.pk)
    assert expected in (None, turn_now(play)), "Unlike the model: the turn"


@move(fight=4, story=2)
def step_back(play):
    current = play.pick(play.table.combatants.filter(has_turn=True))
    before = turn_now(play)
    expected = turn_after(play, before, -1)
    need(expected)
    is_first = expected[0] < 1
    play.tap(play.gm, "previous-turn", current.pk, refused=is_first)
    assert turn_now(play) == (before if is_first else expected), "Unlike the model: the turn"


@move(fight=0.5, story=0.1)
def move_earlier(play):
    mover = play.pick(play.table.combatants.filter(has_turn=False))
    play.tap(play.gm, "move-earlier", mover.character_id)


@move(fight=0.7, story=0.5)
def end_fight(play):
    need(play.model.fighters)
    play.tap(play.gm, "end-fight")
    play.record(None, Model.end_fight)
