"""Adding a game's built-in adventure to what a GM has prepared."""

from dataclasses import asdict

from django.core.exceptions import ValidationError

from sheets import access
from sheets.actions.context import ActionContext, action
from sheets.actions.handouts import new_handout
from sheets.actions.npcs import make_band
from sheets.actions.preparing import new_scene
from sheets.actions.refusals import Refusal
from sheets.games.adventures import Npc, adventure_of
from sheets.games.weights import weighed
from sheets.models import Character, Effect, Table


def has_adventure(table: Table) -> bool:
    titles = [scene.title for scene in adventure_of(table.game).scenes]
    return table.scenes.filter(title__in=titles).exists()


@action
def add_adventure(context: ActionContext) -> None:
    access.require_gm(context.seat)
    if has_adventure(context.table):
        raise Refusal("That adventure is here already.")
    bands: dict[str, list[Character]] = {}
    for written in adventure_of(context.table.game).scenes:
        scene = new_scene(context, written.title, written.notes.strip())
        for typed in (*written.in_force, *written.suggested):
            name, effect, weight = weighed(typed, Effect.COMPLICATION, 1, context.game.weights)
            in_force = typed in written.in_force
            scene.complications.create(name=name, effect=effect, weight=weight, in_force=in_force)
        for clock in written.clocks:
            scene.clocks.create(**asdict(clock))
        for handout in written.handouts:
            new_handout(context, scene, handout.title, handout.text.strip())
        for npc in written.npcs:
            bands[npc.name] = bands.get(npc.name) or _make(context, npc)
            scene.cast.add(*bands[npc.name])


def _make(context: ActionContext, npc: Npc) -> list[Character]:
    form = context.game.npc_form({"name": npc.name, **npc.numbers})
    if not form.is_valid():
        raise ValidationError(form.errors.as_text())
    band = make_band(context, form, npc.count, off_stage=True)
    band[0].notes = npc.notes.strip()
    band[0].save(update_fields=["notes"])
    return band
