"""Making a roll, and spending what went into it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from engine.dice import Faces, throw
from engine.names import isolated
from engine.plan import Plan, check_throw
from sheets import limits
from sheets.actions.context import ActionContext, action
from sheets.actions.party import is_awaited
from sheets.actions.refusals import GONE, Refusal
from sheets.events.history import has_begun_play
from sheets.events.rolls import ArmedChip, Roll, Spent
from sheets.games.amending import basis_of
from sheets.games.registry import AnyGame
from sheets.games.sheet import Attempt, Rollable
from sheets.games.situation import Situation
from sheets.models import Change, Character, Complication, Event, Visibility, batch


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
def throw_plain(
    context: ActionContext, character_id: int | None, dice: int, options: RollOptions
) -> None:
    """Dice with no skill, which nothing modifies. Without a character they are the seat's own."""
    character = context.character(character_id) if character_id else None
    _check_allowed(context, options.faces)
    plan = context.game.plain_plan(dice)
    faces = complete_row(plan, (), options.faces)
    thrown = Roll(
        character.name if character else context.seat.name,
        "Plain dice",
        plan,
        faces,
        plan.resolve(faces).verdict,
        plan.chance,
        bool(options.faces),
        is_foe=bool(character and character.is_npc),
        unseen=bool(character and character.lurking),
    )
    record_roll(context, character, thrown, options, Change.NOTHING)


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
) -> Event:
    thrown, spending = throw_roll(context, situation, attempt, options.faces)
    return record_roll(context, situation.character, thrown, options, changes | spending)


def throw_roll(
    context: ActionContext, situation: Situation, attempt: Attempt, by_hand: Faces
) -> tuple[Roll, Change]:
    """Throw the dice and spend what went into them. Returns the roll, and what that changed."""
    thrown, changes = throw_with_others(context, situation, attempt, by_hand)
    spent = (c for c, _ in situation.complications if c.pk in thrown.spent.complications)
    settle_spent(context.game, list(spent))
    return thrown, changes


def throw_with_others(
    context: ActionContext, situation: Situation, attempt: Attempt, by_hand: Faces
) -> tuple[Roll, Change]:
    """`throw_roll` for one of many who roll at once. The caller then calls `settle_spent`."""
    character, rollable = situation.character, attempt.rollable
    if rollable.barred:
        raise Refusal(
            f"{character} cannot roll {isolated(rollable.name)}: {rollable.barred.lower()}."
        )
    _check_allowed(context, by_hand)
    in_combat = context.table.in_combat or attempt.in_combat
    plan = situation.plan(attempt, in_combat)
    faces = complete_row(plan, (), by_hand)
    spent, changes = (Spent(), Change.NOTHING) if attempt.fixed else _spend(situation, rollable)
    thrown = Roll(
        character.name,
        attempt.name,
        plan,
        faces,
        plan.resolve(faces).verdict,
        plan.chance,
        bool(by_hand),
        spent,
        is_foe=character.is_npc,
        unseen=character.lurking,
        basis=basis_of(situation, attempt, in_combat) if attempt.can_be_amended else None,
    )
    return thrown, changes


def _check_allowed(context: ActionContext, by_hand: Faces) -> None:
    if by_hand and not context.table.real_dice:
        raise Refusal("The GM has not allowed real dice at this table.")


def record_roll(
    context: ActionContext,
    character: Character | None,
    roll: Roll,
    options: RollOptions,
    changes: Change,
) -> Event:
    if character and not has_begun_play(character):
        changes |= Change.FIRST_ROLL
    confidant_id = options.confidant or context.seat.pk
    return context.record(
        roll, changes, character, visibility=options.visibility, confidant_id=confidant_id
    )


def complete_row(plan: Plan, row: Faces, by_hand: Faces) -> Faces:
    """A row of dice that is long enough for a plan. Only those that it lacks are thrown."""
    if plan.dice > limits.DICE_IN_A_POOL:
        raise ValidationError(f"A pool holds at most {limits.DICE_IN_A_POOL} dice.")
    missing = max(0, plan.dice - len(row))
    more = by_hand or throw(missing)
    try:
        check_throw(more, missing)
    except ValueError as error:
        raise ValidationError(str(error)) from None
    return row + more


def _spend(situation: Situation, rollable: Rollable) -> tuple[Spent, Change]:
    """Use up the chips and one-roll complications that went into a roll."""
    character, changes = situation.character, Change.NOTHING
    chips = {
        key: ArmedChip(**character.armed.pop(key)) for key in situation.chips_spent_by(rollable)
    }
    if chips:
        batch.change(character, "armed")
        changes |= Change.ODDS | Change.CHIPS
    complications = situation.complications_spent_by(rollable)
    for complication in complications:
        complication.spent_by.append(character.pk)
    if complications:
        changes |= Change.ODDS | Change.NPC_ODDS | Change.COMPLICATIONS
    return Spent(chips, tuple(c.pk for c in complications)), changes


def use_up(game: AnyGame, character: Character, complications: Iterable[Complication]) -> None:
    """Note that a character has had their one roll with some complications."""
    complications = list(complications)
    for complication in complications:
        complication.spent_by.append(character.pk)
    settle_spent(game, complications)


@batch.batched()
def settle_spent(game: AnyGame, complications: list[Complication]) -> None:
    """Store who has rolled with some one-roll complications, and end those that await nobody."""
    if not complications:
        return
    cast = list(game.characters(complications[0].table_id).filter(off_stage=False))
    for complication in complications:
        complication.cleared = complication.used_up = not is_awaited(complication, cast)
        batch.change(complication, "spent_by", "cleared", "used_up")


@batch.batched()
def give_back(game: AnyGame, spent: Mapping[Character, Collection[int]]) -> None:
    """The reverse of `use_up`, with each roller's ids. The caller settles which are in play."""
    ids = {pk for pks in spent.values() for pk in pks}
    if not (complications := list(Complication.objects.filter(pk__in=ids))):
        return
    on_stage = list(game.characters(complications[0].table_id).filter(off_stage=False))
    for complication in complications:
        # A roller is waited for again, even if they have since retired or left the stage.
        rollers = [character for character, pks in spent.items() if complication.pk in pks]
        for character in rollers:
            complication.spent_by.remove(character.pk)
        is_waiting = is_awaited(complication, [*rollers, *on_stage])
        complication.used_up &= bool(complication.spent_by) and not is_waiting
        batch.change(complication, "spent_by", "used_up")
