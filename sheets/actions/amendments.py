"""Changing a roll after it was made. The dice stay, and what followed from it follows the change.

A roll owns a row of dice in the order thrown, and its plan reads the first so many. Only missing
dice are ever thrown, so an amended roll has exactly the odds of a fresh one.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from engine.dice import Faces
from sheets import access
from sheets.actions.adjustments import fells, revise
from sheets.actions.attacks import raise_prompts, tell_victim
from sheets.actions.clocks import settle_clocks
from sheets.actions.contests import contest_of, judge
from sheets.actions.context import ActionContext, action
from sheets.actions.corrections import (
    ANYTHING,
    agreed_followers,
    consequences_of,
    require_changeable,
    take_back,
)
from sheets.actions.refusals import GONE, Refusal
from sheets.actions.rolls import complete_row, give_back, use_up
from sheets.actions.settling import settle_complications, settle_prompts
from sheets.events import codec
from sheets.events.kinds import Amended
from sheets.events.rolls import Amendment, ArmedChip, Roll
from sheets.games.amending import Terms
from sheets.games.combat import Damage
from sheets.games.sheet import CHIP_SOURCE, Modifier
from sheets.games.situation import modifier_of
from sheets.models import Change, Character, Complication, Event, Seat
from sheets.models.complication import in_play

Edit = Callable[[ActionContext, Character, Terms], Terms]


@dataclass
class NeedsDice(Exception):
    """A roll of real dice has been amended to more dice than were thrown."""

    count: int


def set_chip(key: str, state: int) -> Edit:
    def edit(context: ActionContext, character: Character, terms: Terms) -> Terms:
        chips = context.game.chips(character)
        chip = next((chip for chip in chips if chip.key == key and terms.takes(chip)), None)
        if chip is None:
            raise Refusal(GONE)
        amount = chip.amount(state)
        return terms.with_chip(
            chip, ArmedChip(amount, context.seat.name) if amount else None, chips
        )

    return edit


def lift(source: str) -> Edit:
    def edit(context: ActionContext, character: Character, terms: Terms) -> Terms:
        access.require_gm(context.seat)
        if not source or source.startswith(CHIP_SOURCE):
            raise Refusal("Only a complication can be lifted.")
        return terms.without(source)

    return edit


def impose(wanted: int | Modifier) -> Edit:
    """Add a complication that is in play, by its id, or one for this roll alone."""

    def edit(context: ActionContext, character: Character, terms: Terms) -> Terms:
        access.require_gm(context.seat)
        if isinstance(wanted, Modifier):
            return terms.with_modifier(wanted)
        for complication in in_play(context.table.pk):
            if complication.pk == wanted:
                return terms.with_modifier(modifier_of(complication))
        raise Refusal("That complication is no longer in play.")

    return edit


def why_not_amend(seat: Seat, roll: Roll) -> str:
    """What keeps someone from amending a roll that is otherwise theirs to change, if anything."""
    is_settled = roll.damage_by and not seat.is_gm
    return "The GM has set that attack’s damage, so only they can amend it." if is_settled else ""


@action
def amend(
    context: ActionContext, number: int, edit: Edit, faces: Faces, also: Collection[int]
) -> None:
    """`faces` are the missing real dice, and `also` the entries that are agreed to be lost."""
    event, old = _standing_roll(context, number)
    require_changeable(context, event)
    if reason := why_not_amend(context.seat, old):
        raise Refusal(reason)
    if old.basis is None:
        raise Refusal("That roll cannot be amended. The GM can void it.")
    character = context.character(event.character_id or 0)
    old_terms = Terms(old.basis, old.spent.chips)
    terms = edit(context, character, old_terms)
    if terms == old_terms:
        context.touch(Change.NOTHING)
        return
    plan = terms.plan(context.game)
    missing = plan.dice - len(old.faces)
    if old.by_hand and missing > 0 and not faces:
        raise NeedsDice(missing)
    row = complete_row(plan, old.faces, faces if old.by_hand and missing > 0 else ())
    earlier = old.amendment or Amendment((), old.plan)
    added = terms.chips.keys() - old.spent.chips.keys()
    _disarm_latecomers(event, character, added)
    new = replace(
        old,
        plan=plan,
        faces=row,
        verdict=plan.resolve(row[: plan.dice]).verdict,
        chance=plan.chance,
        basis=terms.basis,
        spent=terms.spent(_one_roll_sources(context, character, old)),
        amendment=Amendment(
            tuple(dict.fromkeys((*earlier.by, context.seat.name))),
            earlier.first_plan,
            earlier.chips_added | dict.fromkeys(added, context.table.last_event),
        ),
    )
    lifted = set(old.spent.complications) - set(new.spent.complications)
    give_back(context.game, {character: lifted})
    newly_spent = set(new.spent.complications) - set(old.spent.complications)
    use_up(context.game, character, Complication.objects.filter(pk__in=newly_spent))
    if new.damage is not None and new.outcome.total != old.outcome.total:
        hit = context.game.combat.after_hit(new.skill, new.outcome.total)
        new = _with_damage(context, event, new, hit.amount if isinstance(hit, Damage) else 0)
    elif new.damage is None:
        revise(context.game, event, context.game.progress(new.outcome))
    _store(context, event, new)
    if new.succeeded != old.succeeded:
        if event.prompts.filter(withdrawn_by__undone=False).exists():
            raise Refusal(
                "The GM has cancelled that hit, so its result stands unless they undo that."
            )
        take_back(context, agreed_followers(context, event, also))
        event.prompts.all().delete()
        raise_prompts(context, event)
    settle_complications(context)
    settle_prompts(context)


@action
def change_damage(context: ActionContext, number: int, amount: int) -> None:
    """The GM's own number for an attack's damage. With 0 it is undone, and the roll stands."""
    access.require_gm(context.seat)
    event, roll = _standing_roll(context, number)
    if roll.damage is None:
        raise Refusal("That roll did no damage.")
    _store(context, event, _with_damage(context, event, roll, amount, context.seat.name))
    settle_prompts(context)


def _standing_roll(context: ActionContext, number: int) -> tuple[Event, Roll]:
    event = context.event(number)
    roll = codec.payload_of(event)
    if event.undone or type(roll) is not Roll:
        raise Refusal("That is not a roll, or has been voided.")
    return event, roll


def _disarm_latecomers(event: Event, character: Character, added: Collection[str]) -> None:
    """Someone who armed a chip just too late for a roll does not want it for their next as well."""
    rolls = Event.objects.filter(codec.of_kind(Roll), character=character, undone=False)
    if character.armed.keys() & added and not rolls.filter(number__gt=event.number).exists():
        character.armed = {key: chip for key, chip in character.armed.items() if key not in added}
        character.save(update_fields=["armed"])


def _one_roll_sources(context: ActionContext, character: Character, roll: Roll) -> dict[str, int]:
    """The one-roll complications that this roll has spent, or that still wait for its character."""
    waiting = [c for c in in_play(context.table.pk) if c.next_roll_only and c.awaits(character.pk)]
    spent = Complication.objects.filter(pk__in=roll.spent.complications)
    return {modifier_of(c).source: c.pk for c in (*waiting, *spent)}


def _with_damage(
    context: ActionContext, event: Event, roll: Roll, amount: int, by: str = ""
) -> Roll:
    revise(context.game, event, amount)
    fell = context.game.combat.fallen if fells(context.game, event) else None
    return replace(roll, damage=amount, fell=fell, damage_by=by)


def _store(context: ActionContext, event: Event, roll: Roll) -> None:
    """Whatever the rules made of the roll is struck out, and made again."""
    codec.replace(event, roll)
    context.record_about(event, Amended(replace(roll, basis=None)), ANYTHING)
    if consequences := consequences_of(event):
        context.redraw(*consequences)
        take_back(context, consequences)
    tell_victim(context, event)
    if call := contest_of(event):
        judge(context, call)
    settle_clocks(context)
