"""The GM's own characters."""

from typing import Any

from sheets import access
from sheets.actions.characters import free_name, place
from sheets.actions.context import ActionContext, action
from sheets.actions.refusals import Refusal
from sheets.actions.tracking import SHEET_CHANGES, follow_resizing
from sheets.games.documents import read_document
from sheets.games.npcs import NpcForm
from sheets.models import Change


@action
def add_npcs(context: ActionContext, form: NpcForm[Any], count: int) -> None:
    access.require_gm(context.seat)
    name, band = form.cleaned_data["name"], context.table.last_event + 1
    for _ in range(count):
        new = read_document(context.game, form.document())
        new.character.name = free_name(context, name, always_number=count > 1)
        new.character.is_npc = new.character.hidden = True
        new.character.band = band
        form.apply(place(context.table, None, new), context.game.settle)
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
    form.apply(npc, context.game.settle)
    if full_sheet:
        npc.flat_rating = None
        npc.save(update_fields=["flat_rating"])
    follow_resizing(context, context.touch(SHEET_CHANGES | Change.PROMPTS, npc), npc, trackers)
