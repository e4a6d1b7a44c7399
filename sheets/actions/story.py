"""Scenes and notes."""

from itertools import count

from sheets import access
from sheets.actions.context import ActionContext, action
from sheets.models import Change, Complication, Event, Prompt, Visibility
from sheets.models.event import scene_headings

SCENE_CHANGES = Change.COMPLICATIONS | Change.ODDS | Change.PROMPTS


@action
def end_scene(context: ActionContext, next_title: str) -> None:
    """Clear the complications, granted dice and requests, and head the next scene in the log."""
    access.require_gm(context.seat)
    active = Complication.objects.filter(table=context.table, cleared=False)
    requests = Prompt.objects.filter(table=context.table, kind=Prompt.Kind.REQUEST, closed=False)
    undo = {
        "complications": list(active.values_list("pk", flat=True)),
        "prompts": list(requests.values_list("pk", flat=True)),
    }
    active.update(cleared=True)
    requests.update(closed=True)
    details = {"subject": next_title or _numbered_scene(context), "undo": undo}
    context.record(Event.Kind.SCENE, SCENE_CHANGES, details=details)


def _numbered_scene(context: ActionContext) -> str:
    """The first scene has no heading, and one that was undone may have left a gap."""
    taken = list(scene_headings(context.table).values_list("details__subject", flat=True))
    return next(title for n in count(len(taken) + 2) if (title := f"Scene {n}") not in taken)


@action
def add_note(context: ActionContext, text: str, private: bool) -> None:
    if private:
        access.require_gm(context.seat)
    visibility = Visibility.ONLY_GM if private else Visibility.EVERYONE
    context.record(
        Event.Kind.NOTE, Change.NOTHING, details={"subject": text}, visibility=visibility
    )
