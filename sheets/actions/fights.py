"""A fight's order: starting, joining, leaving, reordering and taking turns."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import pairwise

from sheets import access
from sheets.actions.context import ActionContext, action
from sheets.actions.refusals import Refusal
from sheets.actions.rolls import RollOptions, make_roll
from sheets.actions.settling import settle_prompts
from sheets.events import play
from sheets.events.codec import read_as
from sheets.events.rolls import Roll
from sheets.models import Change, Character, Combatant, Event

NO_FIGHT = "There is no fight now."


@action
def start_fight(context: ActionContext, character_ids: Collection[int]) -> None:
    access.require_gm(context.seat)
    if context.table.in_combat:
        raise Refusal("A fight has already started.")
    fighters = list(context.game.characters(context.table.pk).filter(pk__in=character_ids))
    if not fighters:
        raise Refusal("Choose who is in the fight.")
    _set_round(context, 1)
    context.record(play.FightStarted(), Change.FIGHT)
    _begin(context, fighters)


@action
def reroll_initiative(context: ActionContext) -> None:
    access.require_gm(context.seat)
    fighters = [context.in_sight(combatant.character_id) for combatant in _order(context)]
    context.table.combatants.all().delete()
    context.record(play.InitiativeRerolled(), Change.FIGHT)
    _begin(context, fighters)


def _begin(context: ActionContext, fighters: list[Character]) -> None:
    order = sorted(_roll_initiative(context, fighters), key=_speed, reverse=True)
    _store(order)
    _give_turn(context, order, 0)


def _speed(combatant: Combatant) -> tuple[int, bool]:
    """Player characters win ties, and the GM can reorder the rest."""
    return combatant.initiative, not combatant.character.is_npc


def _roll_initiative(context: ActionContext, fighters: Iterable[Character]) -> list[Combatant]:
    combat, combatants = context.game.combat, []
    shared: dict[int, Event] = {}
    # One who is in view rolls for a band, or players would see the result of a secret roll.
    for fighter in sorted(fighters, key=lambda fighter: fighter.hidden):
        shares = combat.shares_initiative and fighter.flat_rating is not None
        band = (shares and fighter.band) or -fighter.pk
        if band not in shared and not combat.is_fallen(fighter):
            situation = context.situation(fighter)
            attempt = replace(combat.initiative(fighter, situation.by_name), in_combat=True)
            shared[band] = make_roll(context, situation, attempt, RollOptions())
        roll = shared.get(band)
        initiative = read_as(Roll, roll).outcome.total if roll else 0
        combatants.append(
            Combatant(table=context.table, character=fighter, initiative=initiative, roll=roll)
        )
    return combatants


@action
def join_fight(context: ActionContext, character_id: int) -> None:
    character, order = context.character(character_id), _order(context)
    if any(combatant.character_id == character.pk for combatant in order):
        raise Refusal(f"{character} is already in the fight.")
    context.record(play.FightJoined(character.name), Change.FIGHT, character)
    (new,) = _roll_initiative(context, [character])
    slower = (index for index, other in enumerate(order) if _speed(other) < _speed(new))
    order.insert(next(slower, len(order)), new)
    _store(order)


@action
def leave_fight(context: ActionContext, character_id: int) -> None:
    character = context.character(character_id)
    context.record(play.FightLeft(character.name), Change.FIGHT, character)
    if not withdraw(context, character):
        raise Refusal(f"{character} is not in a fight.")


def withdraw(context: ActionContext, character: Character) -> bool:
    """Take a character out of the fight, if they are in one."""
    order = list(context.table.combatants.all())
    index = next((i for i, c in enumerate(order) if c.character_id == character.pk), None)
    if index is None:
        return False
    leaving = order.pop(index)
    leaving.delete()
    if not order:
        _set_round(context, 0)
    elif leaving.has_turn:
        _give_turn(context, order, index)
    return True


@action
def move_earlier(context: ActionContext, character_id: int) -> None:
    """Whoever passes the one whose turn it is goes now, so that each has one turn a round."""
    access.require_gm(context.seat)
    order = _order(context)
    for index, (passed, mover) in enumerate(pairwise(order.copy())):
        if mover.character_id == character_id:
            if mover.has_turn:
                raise Refusal(f"It is {mover.character}’s turn. Move them once it is over.")
            order[index : index + 2] = mover, passed
            _store(order)
            if passed.has_turn:
                _give_turn(context, order, index)
    context.touch(Change.FIGHT)


@action
def next_turn(context: ActionContext, ending: int) -> None:
    """End the turn of the combatant `ending`, so that two who tap at once skip nobody."""
    order = _order(context)
    index, current = next((i, c) for i, c in enumerate(order) if c.has_turn)
    if current.pk != ending:
        raise Refusal("The turn has already moved on.")
    access.playable(context.seat, current.character)
    _give_turn(context, order, index + 1)
    context.touch(Change.FIGHT)


def _give_turn(context: ActionContext, order: list[Combatant], start: int) -> None:
    """To the first who is standing, from `start` on. If all have fallen, to the one there."""
    ahead = range(start, start + len(order))
    game, table = context.game, context.table

    def stands(combatant: Combatant) -> bool:
        return not game.combat.is_fallen(game.character(table.pk, combatant.character_id))

    index = next((i for i in ahead if stands(order[i % len(order)])), start)
    if index >= len(order):
        _set_round(context, table.round + 1)
    table.combatants.update(has_turn=False)
    table.combatants.filter(pk=order[index % len(order)].pk).update(has_turn=True)


@action
def end_fight(context: ActionContext) -> None:
    access.require_gm(context.seat)
    _order(context)
    context.table.combatants.all().delete()
    _set_round(context, 0)
    context.record(play.FightEnded(), Change.FIGHT | Change.PROMPTS)
    settle_prompts(context)


def _order(context: ActionContext) -> list[Combatant]:
    if not context.table.in_combat:
        raise Refusal(NO_FIGHT)
    return list(context.table.combatants.select_related("character"))


def _store(order: list[Combatant]) -> None:
    for position, combatant in enumerate(order):
        if combatant.pk is None or combatant.position != position:
            combatant.position = position
            combatant.save()


def _set_round(context: ActionContext, number: int) -> None:
    context.table.round = number
    context.table.save(update_fields=["round"])
