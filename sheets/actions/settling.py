"""Which complications and prompts are in force, worked out from the entries that stand.

`Complication.cleared` and `Prompt.closed` only cache these rules. Whatever can change the answer,
be it a new entry or a correction, asks here again.
"""

from collections.abc import Iterable

from django.db.models import Max, Q

from sheets.actions.adjustments import fallen_by, last_fallen
from sheets.actions.context import ActionContext
from sheets.events import play
from sheets.events.codec import of_kind
from sheets.events.history import last_number, standing
from sheets.events.prompts import Request
from sheets.events.table import CharacterRetired
from sheets.models import Complication, Prompt


def settle_complications(context: ActionContext) -> list[Complication]:
    """A complication lasts until it is cleared, used up or added again, or its scene ends.

    One that lasts some rounds ends with the last of them, or with its fight.

    Returns those in play.
    """
    everything = Complication.objects.filter(table=context.table)
    this_scene = everything.filter(
        origin__undone=False, origin__number__gt=last_number(context.table, play.Scene)
    )
    in_play, renewed, last_fight = [], set(), last_number(context.table, play.FightEnded)
    for complication in this_scene.select_related("origin", "cleared_by").reverse():
        cleared = complication.cleared_by and not complication.cleared_by.undone
        ran_out = complication.last_round and (
            context.table.round > complication.last_round or last_fight > complication.origin.number
        )
        if not (cleared or ran_out or complication.used_up or complication.identity in renewed):
            in_play.append(complication)
        if complication.renews:
            renewed.add(complication.identity)
    ids = [complication.pk for complication in in_play]
    everything.filter(cleared=False).exclude(pk__in=ids).update(cleared=True)
    everything.filter(cleared=True, pk__in=ids).update(cleared=False)
    return in_play[::-1]


def settle_prompts(context: ActionContext) -> list[Prompt]:
    """A request lasts until its scene ends, and a hit until it is answered or its fight ends.

    Either goes when the GM puts it away or a character in it retires or is off stage, and a hit if
    its victim has been fallen at any time since. A request is withdrawn from all who were asked.
    One that was put away because its character had fallen stays away while that fall stands.
    Returns those showing.
    """
    table, is_request = context.table, of_kind(Request)
    everything = Prompt.objects.filter(table=table)
    current = everything.filter(
        (is_request & Q(origin__number__gt=last_number(table, play.Scene)))
        | (~is_request & Q(origin__number__gt=last_number(table, play.FightEnded), answer=None)),
        origin__undone=False,
        put_away=False,
    ).exclude(origin__prompts__withdrawn_by__undone=False)
    showing = _without_the_departed(context, current.select_related("origin"))
    showing = _without_the_excused(context, showing)
    ids = [prompt.pk for prompt in showing]
    everything.filter(closed=False).exclude(pk__in=ids).update(closed=True)
    everything.filter(closed=True, pk__in=ids).update(closed=False)
    return showing


def _without_the_excused(context: ActionContext, prompts: list[Prompt]) -> list[Prompt]:
    excused = {p: p.character_id or 0 for p in prompts if not (p.excused_at is None or p.answer_id)}
    was_fallen = fallen_by(context.game, set(excused.values()))
    return [p for p in prompts if not (p in excused and was_fallen(excused[p], p.excused_at or 0))]


def _without_the_departed(context: ActionContext, prompts: Iterable[Prompt]) -> list[Prompt]:
    victims = {prompt.victim_id for prompt in prompts if prompt.victim_id}
    named = victims | {prompt.character_id for prompt in prompts if prompt.character_id}
    retirements = standing(context.table, CharacterRetired).filter(character_id__in=named)
    retired = dict(retirements.order_by().values_list("character_id").annotate(Max("number")))
    off_stage = context.table.characters.filter(pk__in=named, off_stage=True)
    retired |= dict.fromkeys(off_stage.values_list("pk", flat=True), context.table.last_event)
    cast = context.game.on_stage(context.table.pk) if victims else {}
    fell = last_fallen(context.game, {pk: cast[pk] for pk in victims if pk in cast})
    fell |= {pk: context.table.last_event for pk, c in cast.items() if context.is_fallen(c)}
    return [
        prompt
        for prompt in prompts
        if prompt.origin.number
        > max(
            retired.get(prompt.character_id, 0),
            retired.get(prompt.victim_id, 0),
            fell.get(prompt.victim_id or 0, 0),
        )
    ]
