"""Writing scenes ahead of play. None of it is logged, or reaches anyone but a GM."""

from collections.abc import Collection
from typing import Any

from sheets import access, limits
from sheets.actions.context import ActionContext, action
from sheets.actions.fields import Save, store
from sheets.actions.npcs import make_band
from sheets.actions.refusals import Full
from sheets.events.silent import ScenePrepared
from sheets.games.npcs import NpcForm
from sheets.models import Change, Character, PreparedClock, PreparedComplication, PreparedScene

SCENE_GONE = "That scene has been deleted."


def prepared_scene(context: ActionContext, scene_id: int) -> PreparedScene:
    return context.gms_own(context.table.scenes.filter(pk=scene_id), SCENE_GONE)


def check_room(count: int, things: str) -> None:
    if count > limits.IN_A_SCENE:
        raise Full(f"A scene holds at most {limits.IN_A_SCENE} {things}.")


def new_scene(context: ActionContext, title: str, notes: str = "") -> PreparedScene:
    access.require_gm(context.seat)
    access.require_company(context.table)
    Full.check(context.table.scenes.count() + 1, limits.SCENES, "prepared scenes")
    scene = context.table.scenes.create(title=title, notes=notes, position=context.table.last_event)
    context.record(ScenePrepared(scene.pk), Change.SCENES)
    return scene


add_scene = action(new_scene)


@action
def write_scene(context: ActionContext, scene_id: int, name: str, save: Save) -> None:
    store(context, prepared_scene(context, scene_id), name, save)
    context.touch(Change.SCENES)


@action
def move_scene(context: ActionContext, scene_id: int, later: bool) -> None:
    """Swap a scene with its neighbour among those that are still to be played."""
    scene = prepared_scene(context, scene_id)
    waiting = context.table.scenes.filter(begun_at=None)
    if later:
        other = waiting.filter(position__gt=scene.position).first()
    else:
        other = waiting.filter(position__lt=scene.position).last()
    if other:
        scene.position, other.position = other.position, scene.position
        PreparedScene.objects.bulk_update([scene, other], ["position"])
    context.touch(Change.SCENES)


@action
def delete_scene(context: ActionContext, scene_id: int) -> None:
    """Its NPCs stay where they are, and so do the handouts that have been shown."""
    scene = prepared_scene(context, scene_id)
    scene.handouts.filter(shown_at=None).delete()
    scene.delete()
    context.touch(Change.SCENES)


@action
def add_to_scene(
    context: ActionContext, scene_id: int, thing: PreparedComplication | PreparedClock
) -> None:
    thing.scene = prepared_scene(context, scene_id)
    others = type(thing).objects.filter(scene=thing.scene)
    check_room(others.count() + 1, "complications, and as many clocks")
    thing.save()
    context.touch(Change.SCENES)


@action
def set_in_force(context: ActionContext, scene_id: int, thing_id: int, in_force: bool) -> None:
    prepared_scene(context, scene_id).complications.filter(pk=thing_id).update(in_force=in_force)
    context.touch(Change.SCENES)


@action
def take_from_scene(
    context: ActionContext,
    scene_id: int,
    complication: Collection[int],
    clock: Collection[int],
    cast: Collection[int],
) -> None:
    scene = prepared_scene(context, scene_id)
    scene.complications.filter(pk__in=complication).delete()
    scene.clocks.filter(pk__in=clock).delete()
    scene.cast.remove(*cast)
    context.touch(Change.SCENES)


@action
def cast_new_npcs(context: ActionContext, scene_id: int, form: NpcForm[Any], count: int) -> None:
    scene = prepared_scene(context, scene_id)
    _cast(context, scene, make_band(context, form, count, off_stage=True))


@action
def cast_npcs(context: ActionContext, scene_id: int, character_ids: Collection[int]) -> None:
    npcs = context.table.characters.filter(pk__in=character_ids, is_npc=True)
    _cast(context, prepared_scene(context, scene_id), list(npcs))


def _cast(context: ActionContext, scene: PreparedScene, npcs: list[Character]) -> None:
    scene.cast.add(*npcs)
    check_room(scene.cast.count(), "NPCs")
    context.touch(Change.SCENES)
