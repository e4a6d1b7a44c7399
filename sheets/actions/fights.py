"""A fight's order: starting, joining, leaving and reordering."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import pairwise

from django.core.exceptions import ValidationError

from engine.dice import Faces
from sheets import access
from sheets.actions.adjustments import absences, choose
from sheets.actions.context import ActionContext, action
from sheets.actions.refusals import Refusal
from sheets.actions.rolls import settle_spent, throw_with_others
from sheets.actions.turns import (
    finish,
    give_turn,
    order_of,
    pass_over_the_absent,
    set_round,
    withdraw,
)
from sheets.events.fights import Initiative, Occasion, Speed
from sheets.events.play import FightLeft
from sheets.events.rolls import InitiativeRoll
from sheets.games.situation import Situation
from sheets.models import Change, Character, Combatant, Complication, batch
from sheets.models.batch import batched
from sheets.models.character import load
from sheets.models.complication import in_play

RealDice = Mapping[int, Faces]
"""By character id."""


@action
def start_fight(context: ActionContext, character_ids: Collection[int], faces: RealDice) -> None:
    """The foes in it are shown, but for those that are being kept hidden."""
    access.require_gm(context.seat)
    if context.table.in_combat:
        raise Refusal("A fight has already started.")
    cast = context.game.cast(context.table.pk)
    fighters = [character for pk, character in cast.items() if pk in character_ids]
    if not fighters:
        raise Refusal("Choose who is in the fight.")
    _begin(context, _roll_initiative(context, fighters, Occasion.START, faces))


@action
def reroll_initiative(context: ActionContext) -> None:
    access.require_gm(context.seat)
    cast = context.game.cast(context.table.pk)
    fighters = [cast[c.character_id] for c in order_of(context) if c.character_id in cast]
    if not fighters:
        raise Refusal("Nobody is left in the fight.")
    context.table.combatants.all().delete()
    _begin(context, _roll_initiative(context, fighters, Occasion.REROLL, {}))


def _begin(context: ActionContext, combatants: list[Combatant]) -> None:
    set_round(context, context.table.round or 1)
    order = sorted(combatants, key=_speed, reverse=True)
    _store(order)
    give_turn(context, order, 0)


def _speed(combatant: Combatant) -> tuple[int, bool]:
    """Player characters win ties, and the GM can reorder the rest."""
    return combatant.initiative, not combatant.character.is_npc


def sharing_a_roll(bands_share: bool, fighters: Iterable[Character]) -> list[list[Character]]:
    """The groups that roll initiative together. Those in view never share with those who hide."""
    groups: dict[object, list[Character]] = {}
    for fighter in fighters:
        shares = bands_share and fighter.flat_rating is not None and fighter.band
        groups.setdefault((shares or -fighter.pk, fighter.lurking), []).append(fighter)
    return list(groups.values())


@batched()
def _roll_initiative(
    context: ActionContext, fighters: list[Character], occasion: Occasion, faces: RealDice
) -> list[Combatant]:
    """One entry tells of those in view, and another tells GMs of those who stay hidden."""
    combat, combatants, event = context.game.combat, [], None
    # All roll at once, so a one-roll complication is not used up by those who come first.
    complications = in_play(context.table.pk)
    spenders = [len(complication.spent_by) for complication in complications]
    throw = partial(_throw, context, complications)
    load(fighters, *context.game.tracked_in, *context.game.boosted_by)
    for secret in (False, True):
        side = [fighter for fighter in fighters if fighter.lurking == secret]
        if not side:
            continue
        hiding = [(c, flag) for c in side if c.is_npc and not secret for flag in absences(c)]
        standing = (fighter for fighter in side if not combat.is_fallen(fighter))
        groups = sharing_a_roll(combat.shares_initiative, standing)
        rolls = [throw(group[0], faces.get(group[0].pk, ())) for group in groups]
        speeds = (
            Speed(tuple(c.name for c in group), roll.outcome.total, roll.faces, roll.by_hand)
            for group, (roll, _) in zip(groups, rolls, strict=True)
        )
        entry = Initiative(occasion, tuple(sorted(speeds, key=lambda speed: -speed.total)))
        event = context.record(entry, Change.FIGHT | Change.PARTY, secret=secret, cause=event)
        for npc, absence in hiding:
            choose(event, npc, absence, False)
        totals: dict[Character, int] = {}
        for group, (roll, changes) in zip(groups, rolls, strict=True):
            context.record(roll, changes, group[0], cause=event)
            totals |= dict.fromkeys(group, roll.outcome.total)
        combatants += [
            Combatant(table=context.table, character=c, initiative=totals.get(c, 0), roll=event)
            for c in side
        ]
    spent = (c for c, were in zip(complications, spenders, strict=True) if len(c.spent_by) > were)
    settle_spent(context.game, list(spent))
    return combatants


def _throw(
    context: ActionContext, complications: list[Complication], fighter: Character, faces: Faces
) -> tuple[InitiativeRoll, Change]:
    situation = Situation(context.game, fighter, complications)
    attempt = replace(context.game.combat.initiative(fighter, situation.by_name), in_combat=True)
    try:
        roll, changes = throw_with_others(context, situation, attempt, faces)
    except ValidationError as error:
        raise ValidationError(f"{fighter}: {error.message}") from None
    return InitiativeRoll(**vars(replace(roll, verdict=None, chance=None))), changes


@action
def join_fight(context: ActionContext, character_id: int, faces: Faces) -> None:
    character, order = context.character(character_id), order_of(context)
    if any(combatant.character_id == character.pk for combatant in order):
        raise Refusal(f"{character} is already in the fight.")
    if character.off_stage:
        raise Refusal(f"{character} is off stage.")
    (new,) = _roll_initiative(context, [character], Occasion.JOIN, {character.pk: faces})
    slower = (index for index, other in enumerate(order) if _speed(other) < _speed(new))
    order.insert(next(slower, len(order)), new)
    _store(order)
    pass_over_the_absent(context)


@action
def leave_fight(context: ActionContext, character_id: int) -> None:
    character = context.character(character_id)
    context.record(FightLeft(character.name), Change.FIGHT, character)
    if not withdraw(context, character):
        raise Refusal(f"{character} is not in a fight.")


@action
def move_earlier(context: ActionContext, character_id: int) -> None:
    """Whoever passes the one whose turn it is goes now, so that each has one turn a round."""
    access.require_gm(context.seat)
    order = order_of(context)
    context.touch(Change.FIGHT)
    for index, (passed, mover) in enumerate(pairwise(order.copy())):
        if mover.character_id == character_id:
            if mover.has_turn:
                raise Refusal(f"It is {mover.character}’s turn. Move them once it is over.")
            order[index : index + 2] = mover, passed
            _store(order)
            if passed.has_turn:
                give_turn(context, order, index)


@action
def end_fight(context: ActionContext) -> None:
    access.require_gm(context.seat)
    order_of(context)
    finish(context)


@batched()
def _store(order: list[Combatant]) -> None:
    for position, combatant in enumerate(order):
        combatant.position = position
        if combatant.pk:
            batch.change(combatant, "position")
        else:
            batch.add(combatant)
