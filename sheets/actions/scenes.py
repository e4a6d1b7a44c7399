"""Ending a scene, and beginning the next."""

from itertools import count

from engine.names import name_key
from sheets import access
from sheets.actions.adjustments import choose
from sheets.actions.clocks import set_running
from sheets.actions.complications import announce
from sheets.actions.context import ActionContext, action
from sheets.actions.preparing import prepared_scene
from sheets.actions.refusals import Blocked, Refusal
from sheets.actions.settling import settle_complications, settle_prompts
from sheets.actions.stage import CAST_CHANGES, send_off
from sheets.events.codec import payload_of, read_as
from sheets.events.history import last_number, standing
from sheets.events.play import HandoutShown, Scene
from sheets.games.sheet import flag
from sheets.models import Change, Clock, Complication, Event, PreparedScene
from sheets.models.batch import batched

CHANGES = Change.COMPLICATIONS | Change.ODDS | Change.PROMPTS | Change.SCENES | Change.HANDOUTS


@action
def end_scene(context: ActionContext, next_title: str) -> None:
    access.require_gm(context.seat)
    _head(context, Scene(next_title or _numbered_scene(context)), CHANGES)


def _head(context: ActionContext, scene: Scene, changes: Change) -> Event:
    """Clear the complications, granted dice and requests, and head the next scene in the log."""
    event = context.record(scene, changes)
    settle_complications(context)
    settle_prompts(context)
    return event


def _numbered_scene(context: ActionContext) -> str:
    """The first scene has no heading, and one that was undone may have left a gap."""
    taken = [read_as(Scene, event).title for event in standing(context.table, Scene)]
    return next(title for n in count(len(taken) + 2) if (title := f"Scene {n}") not in taken)


@action
def begin_scene(context: ActionContext, scene_id: int) -> None:
    """All that a prepared scene brings follows from its heading, and is undone with that."""
    scene = prepared_scene(context, scene_id)
    if scene.begun_at == last_number(context.table, Scene):
        raise Refusal("That scene is being played already.")
    event = _head(context, Scene(scene.title, scene.pk), CHANGES | CAST_CHANGES | Change.CLOCKS)
    scene.begun_at = event.number
    scene.save(update_fields=["begun_at"])
    _change_cast(context, scene, event)
    prepared = scene.complications.filter(in_force=True)
    brought = [Complication(name=c.name, effect=c.effect, weight=c.weight) for c in prepared]
    announce(context, *brought, cause=event)
    _change_clocks(context, scene, event)


def _change_clocks(context: ActionContext, scene: PreparedScene, event: Event) -> None:
    """A clock that a scene brought runs on only if the next one has a clock of its name."""
    wanted = {name_key(clock.name): clock for clock in scene.clocks.all()}
    running = context.table.clocks.filter(removed=False)
    ending = [c.pk for c in running if not wanted.pop(name_key(c.name), None) and c.origin_id]
    running.filter(pk__in=ending).update(removed=True, ended_by=event)
    new = (Clock(name=c.name, size=c.size, secret=c.secret, origin=event) for c in wanted.values())
    set_running(context, *new)


def _change_cast(context: ActionContext, scene: PreparedScene, event: Event) -> None:
    """Its NPCs come on, as hidden as they were. Other scenes' go off, unless they are fighting."""
    npcs = context.table.characters.filter(is_npc=True, retired=False)
    with batched():
        for npc in npcs.filter(scenes=scene):
            choose(event, npc, flag(npc, "off_stage"), False)
    others = npcs.filter(off_stage=False, scenes__isnull=False).exclude(scenes=scene)
    fighting = context.table.combatants.values("character")
    send_off(context, event, list(others.exclude(pk__in=fighting).distinct()))


def settle_scenes(context: ActionContext, undone: list[Event]) -> None:
    """A scene has been played, or a handout shown, while any entry that says so stands.

    Each prepared scene takes over from the one before, so they are undone from the last one back.
    """
    table = context.table
    for event in undone:
        payload = payload_of(event)
        if isinstance(payload, Scene) and (pk := payload.prepared_id):
            entries = standing(table, Scene)
            if later := table.scenes.filter(begun_at__gt=event.number).order_by("begun_at").last():
                raise Blocked("A later scene has begun", entries.get(number=later.begun_at or 0))
            begun = [e.number for e in entries if read_as(Scene, e).prepared_id == pk]
            table.scenes.filter(pk=pk).update(begun_at=max(begun, default=None))
        elif isinstance(payload, HandoutShown):
            entries, pk = standing(table, HandoutShown), payload.handout_id
            shown = [e.number for e in entries if read_as(HandoutShown, e).handout_id == pk]
            table.handouts.filter(pk=pk).update(shown_at=max(shown, default=None))
