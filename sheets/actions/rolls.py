"""Making a roll, and spending what went into it."""

from dataclasses import dataclass

from django.core.exceptions import ValidationError

from engine.dice import Faces, throw
from engine.plan import Outcome, Plan
from sheets import limits
from sheets.actions.context import ActionContext, action
from sheets.actions.refusals import GONE, Refusal
from sheets.events.rolls import ArmedChip, Roll, Spent
from sheets.games.sheet import Attempt, Rollable
from sheets.games.situation import Situation
from sheets.models import Change, Character, Event, Visibility
from sheets.models.sql import update


@dataclass(frozen=True)
class RollOptions:
    """What the person who rolls chooses: who sees it, and whether the dice are real."""

    visibility: Visibility = Visibility.EVERYONE
    faces: Faces = ()
    """The faces of real dice, if they were thrown by hand."""
    confidant: int | None = None
    """The seat that is "me" in "GM and me", if it is not the seat that rolls."""


@action
def roll(context: ActionContext, character_id: int, key: str, options: RollOptions) -> None:
    situation = context.situation(context.character(character_id))
    if key not in situation.rollables:
        raise Refusal(GONE)
    make_roll(context, situation, Attempt(situation.rollables[key]), options)


@action
def choose_audience(context: ActionContext, visibility: Visibility) -> None:
    """Remember who is to see this seat's rolls, on all its devices."""
    context.seat.visibility = visibility
    context.seat.save(update_fields=["visibility"])
    context.touch(Change.PREFERENCES)


def make_roll(
    context: ActionContext,
    situation: Situation,
    attempt: Attempt,
    options: RollOptions,
    changes: Change = Change.NOTHING,
    target: Character | None = None,
) -> Event:
    character, rollable = situation.character, attempt.rollable
    if rollable.barred:
        raise Refusal(f"{character} cannot roll {rollable.name}: {rollable.barred.lower()}.")
    plan = situation.plan(attempt, in_combat=context.table.in_combat)
    faces, outcome = _throw(context, plan, options.faces)
    spent, spending = (Spent(), Change.NOTHING) if attempt.fixed else _spend(situation, rollable)
    roll = Roll(
        character.name,
        attempt.name,
        plan,
        faces,
        outcome.verdict,
        plan.chance,
        bool(options.faces),
        spent,
        target.name if target else "",
        target.pk if target else None,
    )
    return context.record(
        roll,
        changes | spending,
        character,
        visibility=options.visibility,
        confidant_id=options.confidant or context.seat.pk,
    )


def _throw(context: ActionContext, plan: Plan, by_hand: Faces) -> tuple[Faces, Outcome]:
    if plan.dice > limits.DICE_IN_A_POOL:
        raise ValidationError(f"A pool holds at most {limits.DICE_IN_A_POOL} dice.")
    if by_hand and not context.table.real_dice:
        raise Refusal("The GM has not allowed real dice at this table.")
    faces = by_hand or throw(plan.dice)
    try:
        return faces, plan.resolve(faces)
    except ValueError as error:
        raise ValidationError(str(error)) from None


def _spend(situation: Situation, rollable: Rollable) -> tuple[Spent, Change]:
    """Use up the chips and one-roll complications that went into a roll."""
    character, changes = situation.character, Change.NOTHING
    chips = {
        key: ArmedChip(**character.armed.pop(key)) for key in situation.chips_spent_by(rollable)
    }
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
    return Spent(chips, tuple(c.pk for c in complications)), changes
