"""Arming chips, and rolling."""

from dataclasses import asdict
from typing import Any

from engine.dice import throw
from sheets import limits
from sheets.actions.move import Move, Refusal, action
from sheets.games.sheet import Rollable
from sheets.games.situation import Situation
from sheets.models import Change, Event, Visibility

GONE = "That is no longer on the sheet."


@action
def tap_chip(move: Move, character_id: int, key: str) -> None:
    character = move.character(character_id)
    chips = {chip.key: chip for chip in move.game.chips(character)}
    if key not in chips:
        raise Refusal(GONE)
    chip = chips[key]
    amount = chip.after_tap(character.armed.get(key, {}).get("amount", 0))
    for other in chips.values():
        if other == chip or (chip.family and other.family == chip.family):
            character.armed.pop(other.key, None)
    if amount:
        character.armed[key] = {"amount": amount, "by": move.seat.name}
    character.save(update_fields=["armed"])
    move.touch(Change.ODDS, character)


@action
def clear_chips(move: Move, character_id: int) -> None:
    character = move.character(character_id)
    character.armed = {}
    character.save(update_fields=["armed"])
    move.touch(Change.ODDS, character)


@action
def roll(move: Move, character_id: int, key: str, visibility: Visibility) -> None:
    situation = move.situation(move.character(character_id))
    if key not in situation.rollables:
        raise Refusal(GONE)
    make_roll(move, situation, situation.rollables[key], visibility)


def make_roll(
    move: Move, situation: Situation, rollable: Rollable, visibility: Visibility
) -> Event:
    character = situation.character
    if rollable.barred:
        raise Refusal(f"{character.name} cannot roll {rollable.name}: {rollable.barred.lower()}.")
    plan = situation.plan(rollable)
    if plan.dice > limits.DICE_IN_A_POOL:
        raise Refusal(f"A pool holds at most {limits.DICE_IN_A_POOL} dice, not {plan.dice}.")
    outcome = plan.resolve(throw(plan.dice))
    spent, changes = _spend(situation, rollable)
    details = {
        "player": character.seat_id,
        "character": character.name,
        "skill": rollable.name,
        "terms": [asdict(term) for term in plan.terms],
        "arithmetic": plan.arithmetic,
        "limits": plan.limits,
        "chance": str(plan.chance),
        "spent": spent,
        **asdict(outcome),
    }
    return move.record(Event.Kind.ROLL, changes, character, details, visibility=visibility)


def _spend(situation: Situation, rollable: Rollable) -> tuple[dict[str, Any], Change]:
    """Use up the chips and one-roll complications that went into a roll."""
    character, changes = situation.character, Change.NOTHING
    chips = {key: character.armed.pop(key) for key in situation.chips_spent_by(rollable)}
    if chips:
        character.save(update_fields=["armed"])
        changes |= Change.ODDS
    complications = situation.complications_spent_by(rollable)
    for complication in complications:
        complication.spent_by.append(character.pk)
        party = situation.game.characters(character.table_id).values_list("pk", flat=True)
        complication.cleared = not any(complication.awaits(pk) for pk in party)
        complication.save(update_fields=["spent_by", "cleared"])
        changes |= Change.ODDS | Change.COMPLICATIONS
    return {"chips": chips, "complications": [c.pk for c in complications]}, changes
