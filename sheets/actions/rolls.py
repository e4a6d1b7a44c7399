"""Arming chips, rolling, and lending a die."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError

from engine.dice import Faces, throw
from engine.plan import Outcome, Plan
from sheets import limits
from sheets.actions.complications import lay
from sheets.actions.move import Move, action
from sheets.actions.refusals import GONE, Refusal
from sheets.games.sheet import Attempt, Rollable
from sheets.games.situation import Situation
from sheets.models import Change, Complication, Effect, Event, Visibility
from sheets.models.prepared import update


@dataclass(frozen=True)
class Manner:
    """How a roll is made."""

    visibility: Visibility = Visibility.EVERYONE
    faces: Faces = ()
    """The faces of real dice, if they were thrown by hand."""
    confidant: int | None = None
    """The seat that is "me" in "GM and me", if it is not the seat that rolls."""


@action
def tap_chip(move: Move, character_id: int, key: str) -> None:
    character = move.character(character_id)
    chips = {chip.key: chip for chip in move.game.chips(character)}
    if key not in chips:
        raise Refusal(GONE)
    chip = chips[key]
    amount = chip.after_tap(character.armed.get(key, {}).get("amount", 0))
    for other in chips.values():
        if chip.displaces(other):
            character.armed.pop(other.key, None)
    if amount:
        character.armed[key] = {"amount": amount, "by": move.seat.name}
    update(character, "armed")
    move.touch(Change.ODDS | Change.CHIPS, character)


@action
def clear_chips(move: Move, character_id: int) -> None:
    character = move.character(character_id)
    character.armed = {}
    update(character, "armed")
    move.touch(Change.ODDS | Change.CHIPS, character)


@action
def lend_help(move: Move, character_id: int, friend_id: int) -> None:
    helper, friend = move.character(character_id), move.in_sight(friend_id)
    if not move.game.help_dice or friend == helper or helper.hidden:
        raise Refusal(f"{helper} cannot lend {friend} a die.")
    name = f"Help from {helper}"[: limits.NAME_LENGTH]
    if any(c.helper_id == helper.pk for c, _ in move.situation(friend).complications):
        raise Refusal(f"{friend} has not used {helper}’s last Help yet.")
    die = Complication(
        name=name,
        effect=Effect.BONUS,
        weight=move.game.help_dice,
        everyone=False,
        characters=[friend.pk],
        next_roll_only=True,
        helper_id=helper.pk,
    )
    lay(move, die)
    move.announce(
        f"had {helper} lend a Help die to", friend.name, Change.ODDS | Change.COMPLICATIONS, friend
    )


@action
def roll(move: Move, character_id: int, key: str, manner: Manner) -> None:
    situation = move.situation(move.character(character_id))
    if key not in situation.rollables:
        raise Refusal(GONE)
    make_roll(move, situation, Attempt(situation.rollables[key]), manner)


def make_roll(
    move: Move,
    situation: Situation,
    attempt: Attempt,
    manner: Manner,
    changes: Change = Change.NOTHING,
) -> Event:
    character, rollable = situation.character, attempt.rollable
    if rollable.barred:
        raise Refusal(f"{character} cannot roll {rollable.name}: {rollable.barred.lower()}.")
    plan = situation.plan(attempt, in_combat=move.table.in_combat)
    outcome = _throw(move, plan, manner.faces)
    spent, spending = ({}, Change.NOTHING) if attempt.fixed else _spend(situation, rollable)
    details = {
        "character": character.name,
        "skill": attempt.name,
        "terms": [vars(term) for term in plan.terms],
        "arithmetic": plan.arithmetic,
        "limits": plan.limits,
        "chance": None if plan.chance is None else str(plan.chance),
        "faces": "".join(str(die.face) for die in outcome.dice),
        "by_hand": bool(manner.faces),
        "spent": spent,
        **vars(outcome),
        "dice": [vars(die) for die in outcome.dice],
    }
    return move.record(
        Event.Kind.ROLL,
        changes | spending,
        character,
        details,
        visibility=manner.visibility,
        confidant_id=manner.confidant or move.seat.pk,
    )


def _throw(move: Move, plan: Plan, by_hand: Faces) -> Outcome:
    if plan.dice > limits.DICE_IN_A_POOL:
        raise ValidationError(f"A pool holds at most {limits.DICE_IN_A_POOL} dice.")
    if by_hand and not move.table.real_dice:
        raise Refusal("The GM has not allowed real dice at this table.")
    try:
        return plan.resolve(by_hand or throw(plan.dice))
    except ValueError as error:
        raise ValidationError(str(error)) from None


def _spend(situation: Situation, rollable: Rollable) -> tuple[dict[str, Any], Change]:
    """Use up the chips and one-roll complications that went into a roll."""
    character, changes = situation.character, Change.NOTHING
    chips = {key: character.armed.pop(key) for key in situation.chips_spent_by(rollable)}
    if chips:
        update(character, "armed")
        changes |= Change.ODDS | Change.CHIPS
    complications = situation.complications_spent_by(rollable)
    for complication in complications:
        complication.spent_by.append(character.pk)
        party = situation.game.characters(character.table_id).values_list("pk", flat=True)
        complication.cleared = complication.used_up = not any(map(complication.awaits, party))
        complication.save(update_fields=["spent_by", "cleared", "used_up"])
        changes |= Change.ODDS | Change.COMPLICATIONS
    return {"chips": chips, "complications": [c.pk for c in complications]}, changes
