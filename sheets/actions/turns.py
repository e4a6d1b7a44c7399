"""Whose turn it is in a fight."""

from django.db.models import F

from sheets import access
from sheets.actions.context import ActionContext, action
from sheets.actions.refusals import Refusal
from sheets.actions.settling import settle_complications, settle_prompts
from sheets.events.house import ComplicationExpired
from sheets.events.play import FightEnded
from sheets.models import Change, Character, Combatant, Complication, Event
from sheets.models.batch import batched
from sheets.models.complication import in_play

NO_FIGHT = "There is no fight now."
TURN_MOVED = "The turn has already moved on."


def order_of(context: ActionContext) -> list[Combatant]:
    if not context.table.in_combat:
        raise Refusal(NO_FIGHT)
    return list(context.table.combatants.select_related("character"))


def _current(order: list[Combatant], ending: int) -> int:
    """A tap names the turn that it ends, so that two who tap at once skip nobody."""
    index = next(index for index, combatant in enumerate(order) if combatant.has_turn)
    if order[index].pk != ending:
        raise Refusal(TURN_MOVED)
    return index


@action
def next_turn(context: ActionContext, ending: int) -> None:
    order = order_of(context)
    index = _current(order, ending)
    access.playable(context.seat, order[index].character)
    give_turn(context, order, index + 1, by=context.touch(Change.FIGHT).number)


@action
def previous_turn(context: ActionContext, ending: int) -> None:
    access.require_gm(context.seat)
    order = order_of(context)
    index = _current(order, ending) - 1
    give_turn(context, order, index, step=-1, by=context.touch(Change.FIGHT).number)


def end_turn_of(context: ActionContext, character: Character, attack: Event) -> None:
    """Pass the turn after an attack, if it is the attacker's. Voiding the attack gives it back."""
    order = order_of(context) if context.table.in_combat else []
    for index, combatant in enumerate(order):
        if combatant.has_turn and combatant.character_id == character.pk:
            context.touch(Change.FIGHT)
            give_turn(context, order, index + 1, by=attack.number)


def return_turn(context: ActionContext, undone: list[Event]) -> None:
    """The reverse of `end_turn_of`, unless the turn has moved again since."""
    combatants, by_number = context.table.combatants, {event.number: event for event in undone}
    current = combatants.filter(has_turn=True).first()
    if not (attack := current and by_number.get(current.turn_given_by or 0)):
        return
    there_then = combatants.exclude(roll__number__gt=attack.number)
    attacker = there_then.filter(character_id=attack.character_id or 0).first()
    if current and attacker:
        _set_turn(context, attacker, context.table.round - (current.position <= attacker.position))


def give_turn(
    context: ActionContext, order: list[Combatant], start: int, step: int = 1, by: int | None = None
) -> None:
    """To the first from `start` on who can act, or if nobody can to the first in view.

    A hidden NPC never holds the turn, as the wait would give it away. The GM acts for it meanwhile.
    """
    cast = context.game.on_stage(context.table.pk)

    def hindrance(index: int) -> tuple[bool, ...]:
        who = cast.get(order[index % len(order)].character_id)
        if who is None or who.hidden:
            return (True,)
        return False, who.sitting_out, context.is_fallen(who)

    index = min(range(start, start + step * len(order), step), key=hindrance)
    laps, place = divmod(index, len(order))
    if context.table.round + laps < 1:
        raise Refusal("This is the first turn of the fight.")
    _set_turn(context, order[place], context.table.round + laps, by)


def _set_turn(context: ActionContext, to: Combatant, round: int, by: int | None = None) -> None:
    context.table.combatants.update(has_turn=False)
    context.table.combatants.filter(pk=to.pk).update(has_turn=True, turn_given_by=by)
    if round != context.table.round:
        set_round(context, round)


def pass_over_the_absent(context: ActionContext) -> None:
    """Move the turn on if it is held by someone who is hidden or sitting out."""
    order = list(context.table.combatants.select_related("character"))
    for index, combatant in enumerate(order):
        if combatant.has_turn and (combatant.character.hidden or combatant.character.sitting_out):
            give_turn(context, order, index)


def withdraw(context: ActionContext, character: Character) -> bool:
    """Take a character out of the fight, if they are in one."""
    order = list(context.table.combatants.all())
    index = next((i for i, c in enumerate(order) if c.character_id == character.pk), None)
    if index is None:
        return False
    leaving = order.pop(index)
    leaving.delete()
    if not order:
        finish(context)
    elif leaving.has_turn:
        give_turn(context, order, index)
    return True


def take_back_places(context: ActionContext, initiatives: list[Event]) -> None:
    """Take out those whom some entries put in the fight. With all gone, it never began."""
    order, ids = list(context.table.combatants.all()), {event.pk for event in initiatives}
    staying = [combatant for combatant in order if combatant.roll_id not in ids]
    if len(staying) == len(order):
        return
    context.table.combatants.filter(roll__in=ids).delete()
    if not staying:
        Complication.objects.filter(table=context.table).update(last_round=F("rounds"))
        set_round(context, 0)
    elif turn := next((c for c in order if c.has_turn and c.roll_id in ids), None):
        give_turn(context, staying, sum(c.position < turn.position for c in staying))


def finish(context: ActionContext) -> None:
    context.table.combatants.all().delete()
    context.record(FightEnded(), Change.FIGHT | Change.PROMPTS)
    set_round(context, 0)
    settle_prompts(context)


def set_round(context: ActionContext, number: int) -> None:
    """Complications that last some rounds run out, or come back, with the round."""
    context.table.round = number
    context.table.save(update_fields=["round"])
    if not Complication.objects.filter(table=context.table).exclude(last_round=None).exists():
        return
    before, after = in_play(context.table.pk), settle_complications(context)
    cast = context.table.characters.all()
    with batched():
        for complication in before:
            if complication not in after:
                secret = not access.sees_complication(False, complication, cast)
                context.record(
                    ComplicationExpired(complication.name), Change.NOTHING, secret=secret
                )
    if any(complication.last_round for complication in (*before, *after)):
        context.touch(Change.COMPLICATIONS | Change.ODDS)
