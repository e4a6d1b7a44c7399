"""Using powers: arming chips for the next roll, announcing one, and lending a Help die."""

from django.utils.text import Truncator

from sheets import limits
from sheets.actions.complications import CHANGES, put_in_play
from sheets.actions.context import ActionContext, action
from sheets.actions.party import can_help
from sheets.actions.refusals import GONE, Refusal
from sheets.events.play import HelpLent, PowerUsed
from sheets.events.silent import ChipSet, ChipsReset
from sheets.models import Change, Complication, Effect
from sheets.models.sql import update


@action
def tap_chip(context: ActionContext, character_id: int, key: str, state: int | None) -> None:
    """Put a chip in a state, or without one in its next."""
    character = context.character(character_id)
    chips = {chip.key: chip for chip in context.game.chips(character)}
    if key not in chips:
        raise Refusal(GONE)
    chip = chips[key]
    if state is None:
        state = chip.state(character.armed.get(key, {}).get("amount", 0)) + 1
    amount = chip.amount(state)
    for other in chips.values():
        if chip.displaces(other):
            character.armed.pop(other.key, None)
    if amount:
        character.armed[key] = {"amount": amount, "by": context.seat.name}
    update(character, "armed")
    context.record(ChipSet(key), Change.ODDS | Change.CHIPS, character)


@action
def clear_chips(context: ActionContext, character_id: int) -> None:
    character = context.character(character_id)
    character.armed = {}
    update(character, "armed")
    context.record(ChipsReset(), Change.ODDS | Change.CHIPS, character)


@action
def use_power(context: ActionContext, character_id: int, key: str) -> None:
    """Tell the table of a power that adds no dice."""
    character = context.character(character_id)
    power = next((p for p in context.game.powers(character) if p.key == key), None)
    if power is None:
        raise Refusal(GONE)
    text = Truncator(power.text).chars(limits.NOTE_LENGTH)
    used = PowerUsed(character.name, power.name, text, character.is_npc)
    context.record(used, Change.NOTHING, character)


@action
def lend_help(context: ActionContext, character_id: int, friend_id: int) -> None:
    helper, friend = context.character(character_id), context.in_sight(friend_id)
    if not can_help(context.game, helper, friend):
        raise Refusal(f"{helper} cannot lend {friend} a die.")
    name = f"Help from {helper}"[: limits.NAME_LENGTH]
    if any(c.helper_id == helper.pk for c, _ in context.situation(friend).complications):
        raise Refusal(f"{friend} has not used {helper}’s last Help yet.")
    die = Complication(
        name=name,
        effect=Effect.BONUS,
        weight=context.game.help_dice,
        everyone=False,
        characters=[friend.pk],
        next_roll_only=True,
        helper_id=helper.pk,
    )
    die.origin = context.record(HelpLent(helper.name, friend.name), CHANGES, friend)
    put_in_play(context, die)
