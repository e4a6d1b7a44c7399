"""Who is on stage, and what the GM does to many characters at once."""

from collections.abc import Collection

from sheets import access
from sheets.actions.adjustments import adjust, choose
from sheets.actions.context import ActionContext, action
from sheets.actions.party import playing
from sheets.actions.refusals import Refusal
from sheets.actions.settling import settle_prompts
from sheets.actions.tracking import SHEET_CHANGES
from sheets.actions.turns import pass_over_the_absent
from sheets.events.fights import FallenCleared, PartyHealed
from sheets.events.table import NpcHidden, NpcShown, SittingOut
from sheets.games.sheet import FLAGS, flag
from sheets.models import Change, Character, Event
from sheets.models.batch import batched

CAST_CHANGES = Change.PARTY | Change.FIGHT | Change.PROMPTS | Change.COMPLICATIONS | Change.ODDS


def _npcs(context: ActionContext, character_ids: Collection[int]) -> list[Character]:
    access.require_gm(context.seat)
    npcs = list(context.game.characters(context.table.pk).filter(pk__in=character_ids, is_npc=True))
    if not npcs:
        raise Refusal("That is not an NPC at this table.")
    return npcs


@action
def set_hidden(context: ActionContext, character_ids: Collection[int], hidden: bool) -> None:
    """An NPC that the GM hides is kept hidden: neither a fight nor its own attack then shows it."""
    npcs = _npcs(context, character_ids)
    with batched():
        for npc in npcs:
            flags = [flag(npc, name) for name in (("hidden", "lurking") if hidden else FLAGS)]
            npc.hidden = hidden
            payload = (NpcHidden if hidden else NpcShown)(npc.name)
            event = context.record(payload, CAST_CHANGES, npc)
            for setting in flags:
                choose(event, npc, setting, hidden)
    pass_over_the_absent(context)
    settle_prompts(context)


@action
def set_off_stage(context: ActionContext, character_ids: Collection[int], off_stage: bool) -> None:
    npcs, event = _npcs(context, character_ids), context.touch(CAST_CHANGES)
    if off_stage:
        send_off(context, event, npcs)
    else:
        with batched():
            for npc in npcs:
                choose(event, npc, flag(npc, "off_stage"), False)
        settle_prompts(context)


def send_off(context: ActionContext, event: Event, npcs: list[Character]) -> None:
    """They keep their places in a fight, unseen, so that undoing the event puts them back."""
    with batched():
        for npc in npcs:
            choose(event, npc, flag(npc, "hidden"), True)
            choose(event, npc, flag(npc, "off_stage"), True)
    pass_over_the_absent(context)
    settle_prompts(context)


@action
def clear_fallen(context: ActionContext) -> None:
    access.require_gm(context.seat)
    cast = context.game.on_stage(context.table.pk).values()
    fallen = [npc for npc in cast if npc.is_npc and context.is_fallen(npc)]
    if not fallen:
        raise Refusal("No NPC has fallen.")
    names = tuple(npc.name for npc in fallen if not npc.hidden)
    send_off(context, context.record(FallenCleared(names), CAST_CHANGES, secret=not names), fallen)


@action
@batched()
def heal_party(context: ActionContext) -> None:
    access.require_gm(context.seat)
    event = context.record(PartyHealed(), SHEET_CHANGES | Change.FIGHT)
    for character in playing(context.game.on_stage(context.table.pk).values()):
        for tracker in context.game.trackers(character):
            if tracker.healthy is not None:
                adjust(event, character, tracker, tracker.healthy, is_step=False)


@action
def set_sitting_out(context: ActionContext, character_id: int, sitting_out: bool) -> None:
    character = context.character(character_id)
    if character.is_npc:
        raise Refusal("An NPC goes off stage instead.")
    character.sitting_out = sitting_out
    character.save(update_fields=["sitting_out"])
    context.record(SittingOut(character.name, sitting_out), CAST_CHANGES, character)
    pass_over_the_absent(context)
