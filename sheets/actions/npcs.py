"""The GM's own characters."""

from copy import deepcopy
from typing import Any

from sheets import access
from sheets.actions.characters import free_names, place_npcs
from sheets.actions.context import ActionContext, action
from sheets.actions.refusals import Refusal
from sheets.actions.sheet_changes import log_changes
from sheets.actions.tracking import SHEET_CHANGES, follow_resizing
from sheets.events.growth import Difference
from sheets.games.documents import read_document
from sheets.games.files import read_file, write_file
from sheets.games.npcs import NpcForm
from sheets.models import Change, Character
from sheets.models.picture import portrait_of


@action
def add_npcs(context: ActionContext, form: NpcForm[Any], count: int) -> None:
    access.require_gm(context.seat)
    make_band(context, form, count)


def make_band(
    context: ActionContext, form: NpcForm[Any], count: int, off_stage: bool = False
) -> list[Character]:
    first = read_document(context.game, form.document())
    first.character.band, first.character.off_stage = context.touch(Change.PARTY).number, off_stage
    band = [deepcopy(first) for _ in range(count)]
    names = free_names(context, form.cleaned_data["name"], first=int(count > 1))
    for new in band:
        new.character.name = next(names)
    npcs = place_npcs(context.table, *band)
    for npc in npcs:
        form.apply(npc, context.game.settle)
    return npcs


@action
def duplicate_npc(context: ActionContext, character_id: int) -> None:
    """One more of its band, unhurt and hidden."""
    access.require_gm(context.seat)
    game, npc = context.game, context.character(character_id)
    if not npc.is_npc:
        raise Refusal(f"{npc} is not an NPC.")
    npc.band = npc.band or context.table.last_event + 1
    npc.save(update_fields=["band"])
    new = read_file(game, write_file(game, npc, portrait=portrait_of(npc)))
    new.character.name = next(free_names(context, npc.band_name, first=2))
    new.character.flat_rating, new.character.band = npc.flat_rating, npc.band
    (copy,) = place_npcs(context.table, new)
    for tracker in game.trackers(copy):
        if tracker.healthy is not None:
            tracker.store(tracker.healthy)
    context.touch(Change.PARTY)


@action
def change_npc(
    context: ActionContext, character_id: int, form: NpcForm[Any], full_sheet: bool
) -> None:
    access.require_gm(context.seat)
    npc = context.character(character_id)
    if npc.flat_rating is None:
        raise Refusal(f"{npc} has a full sheet.")
    npc.name, trackers = form.cleaned_data["name"], context.game.trackers(npc)
    before = form.numbers_of(npc)
    form.apply(npc, context.game.settle)
    if full_sheet:
        npc.flat_rating = None
        npc.save(update_fields=["flat_rating"])
    follow_resizing(context, context.touch(SHEET_CHANGES | Change.PROMPTS, npc), npc, trackers)
    differences = (
        Difference(stat.name, str(stat.label), before[stat.name], form.cleaned_data[stat.name])
        for stat in form.stats
        if isinstance(before[stat.name], int)
    )
    log_changes(context, npc, *differences)
