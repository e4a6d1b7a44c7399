"""Changing a roll that stands: amending it, setting its damage, and a player taking it back."""

from tests.entries import roll_in
from tests.random_play.model import Model, Prompt
from tests.random_play.moves.fights import let_npcs_answer
from tests.random_play.moves.registry import move
from tests.random_play.moves.rolls import load
from tests.random_play.play import need


def is_close(roll):
    if not roll.basis or roll.outcome.total != 5:
        return False
    return (
        5
        <= (roll.amendment.first_plan if roll.amendment else roll.plan).target
        < 5 + roll.plan.ability.amount
    )


def own_latest_roll(play):
    player = play.pick((play.ana, play.ben))
    rolls = play.events(kind="roll", character_id=player.character_id)
    need(player.character_id in play.model.present and rolls and not rolls.last().undone)
    need(not (rolls.last().is_secret and roll_in(rolls.last()).target_id))
    return player, rolls.last()


def is_cancelled(play, entry):
    return any(
        change is Model.withdraw and on == (entry,) for _, change, on in play.history.changes
    )


def prompt_after(play, event, succeeded):
    """What an Xceptional attack or defence leads to."""
    entry, hit = event.number, play.hits[event.number]
    if entry not in play.history.answered:
        return Prompt("defence", entry, hit.victim, hit.victim) if succeeded else None
    attacker = hit.attacker if hit.attacker in play.model.on_stage else None
    return Prompt("harm", entry, hit.victim if succeeded else attacker, hit.victim)


def amend(play, person, event, **change):
    """The new result is the roll's own business. What follows from it is the model's."""
    entry, before = event.number, roll_in(event)
    followers = play.history.followers(entry)
    load(play, play.chance(0.5))
    play.tap(person, "amend", entry, also=followers, **change)
    after = roll_in(event)
    assert after.faces[: len(before.faces)] == before.faces, "Thrown again: the dice"
    if entry not in play.hits:
        return
    if play.is_qwixalted and after.outcome.total != before.outcome.total:
        play.history.revise(
            entry, Model.step, play.hits[entry].victim, "damage", after.outcome.total
        )
    elif not play.is_qwixalted and after.succeeded != before.succeeded:
        for follower in followers[:1]:
            play.history.take_back(follower)
        play.history.revise(entry, Model.ask, prompt_after(play, event, after.succeeded))
        let_npcs_answer(play, entry)


@move(fight=12, story=5)
def add_or_lift_a_complication(play):
    """Mostly on a roll that one rank shift turns, if there is one."""
    rolls = list(play.events(kind="roll", undone=False))
    close = [] if play.is_qwixalted else [event for event in rolls if is_close(roll_in(event))]
    event = play.pick(close[-4:] if close and play.chance(0.8) else rolls[-4:])
    roll = roll_in(event)
    need(roll.basis and event.character_id in play.model.present)
    need(not is_cancelled(play, event.number))
    if any(modifier.name == "Mud" for modifier in roll.basis.modifiers):
        amend(play, play.gm, event, lift="named:mud")
    else:
        amend(play, play.gm, event, name="Mud -3" if play.is_qwixalted else "Mud")


@move(fight=6, story=4)
def try_a_chip(play):
    """It comes off again, so that a void has nothing new to give back."""
    player, event = own_latest_roll(play)
    roll, chip = (
        roll_in(event),
        "bonus" if play.is_qwixalted else play.pick(("Grace", "Precognition")),
    )
    need(roll.basis and (play.is_qwixalted or event.number in play.hits))
    need(not play.history.followers(event.number) and not is_cancelled(play, event.number))
    if roll.damage_by:
        play.tap(player, "amend", event.number, set=f"1 {chip}", refused=True)
        return
    for state in (1, 0):
        amend(play, player, event, set=f"{state} {chip}")


@move(fight=2, story=3)
def take_back_a_mis_tap(play):
    player, event = own_latest_roll(play)
    need(event.seat_id == player.seat.pk)
    need(play.history.answered.get(event.number) not in {*play.contests, *play.counted})
    refused = bool(play.history.followers(event.number) or roll_in(event).damage)
    play.tap(player, "undo", event.number, refused=refused)
    if not refused:
        play.history.take_back(event.number)


@move(fight=8, story=1)
def change_damage(play):
    need(play.is_qwixalted)
    entry = play.pick(number for number in play.history.entries if number in play.hits)
    amount = play.pick((0, 1, 2, 9))
    play.tap(play.gm, "damage", entry, amount=amount)
    play.history.revise(entry, Model.step, play.hits[entry].victim, "damage", amount)
