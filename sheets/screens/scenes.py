"""Prepared scenes, as their GM has them: in Prepare, and beside the table in play."""

from django import forms
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from sheets import limits, pictures
from sheets.actions.adventures import has_adventure
from sheets.games.adventures import adventure_of
from sheets.models import Change, Handout, PreparedScene, Table
from sheets.screens.fields import SavedField
from sheets.screens.handouts import on_the_table_screen, pages
from sheets.screens.panels import Context, Panel, panel, route
from sheets.screens.roster import bands
from sheets.screens.state import TableState

SceneForm = forms.modelform_factory(PreparedScene, fields=["title", "notes"])
HandoutForm = forms.modelform_factory(Handout, fields=["title", "text"])


def scene_field(table: Table, scene_id: int, name: str) -> SavedField:
    url = route("write-scene", table.key, scene_id, name)
    return SavedField(f"scene-{scene_id}-{name}", url, SceneForm, name)


def handout_field(table: Table, handout_id: int, name: str) -> SavedField:
    url = route("write-handout", table.key, handout_id, name)
    return SavedField(f"handout-{handout_id}-{name}", url, HandoutForm, name)


@panel(Change.SCENES)
def scene_in_play(panel: Panel, state: TableState) -> Context:
    table, scene = state.table, state.scene
    exhibit = on_the_table_screen(table)
    handouts = list(scene.handouts.defer("text")) if scene else []
    return {
        "scene": scene,
        "notes": scene and scene_field(table, scene.pk, "notes").alone(scene.notes, table),
        "handouts": [exhibit, *handouts] if exhibit and exhibit not in handouts else handouts,
        "exhibit": exhibit,
        "next": table.scenes.filter(begun_at=None).defer("notes").first(),
    }


@panel(Change.SCENES | Change.PARTY)
def scene_list(panel: Panel, state: TableState) -> Context:
    """It follows the party too, so that an open scene hears of its NPCs and reads itself again."""
    table, now = state.table, state.scene
    scenes = list(table.scenes.values("pk", "title", "begun_at"))
    played = [s for s in scenes if s["begun_at"] and not (now and s["pk"] == now.pk)]
    return {
        "url": route("prepare", table.key),
        "now": now,
        "waiting": [scene for scene in scenes if not scene["begun_at"]],
        "played": sorted(played, key=lambda scene: -scene["begun_at"]),
        "adventure": not has_adventure(table) and adventure_of(table.game),
    }


def editor(state: TableState, scene_id: int) -> SafeString:
    """One scene, or with none the handouts that are in none. It is read again on any news."""
    table = state.table
    if scene := table.scenes.filter(pk=scene_id).first():
        context = _scene_editor(scene, state)
    else:
        loose = table.handouts.filter(scene=None).order_by("-pk")[: limits.IN_A_SCENE * 2]
        context = _handout_editors(loose, table) | {"is_deleted": bool(scene_id)}
    address = route("scene", table.key, scene_id) if scene_id else route("prepare", table.key)
    context |= {"table": table, "game": state.game, "address": address}
    return render_to_string("prepare/editor.html", context)


def _scene_editor(scene: PreparedScene, state: TableState) -> Context:
    table = state.table
    npcs = table.characters.filter(is_npc=True, retired=False)
    return _handout_editors(scene.handouts.all(), table) | {
        "scene": scene,
        "is_now": scene == state.scene,
        "title": scene_field(table, scene.pk, "title").alone(scene.title, table),
        "notes": scene_field(table, scene.pk, "notes").alone(scene.notes, table),
        "cast": bands(npcs.filter(scenes=scene)),
        "others": bands(npcs.exclude(scenes=scene)),
        "npc_form": state.game.npc_form(auto_id="npc-%s"),
    }


def _handout_editors(handouts: QuerySet[Handout], table: Table) -> Context:
    def field(handout: Handout, name: str) -> str:
        return handout_field(table, handout.pk, name).alone(getattr(handout, name), table)

    return {
        "handouts": [
            (page, field(page.handout, "title"), field(page.handout, "text"))
            for page in pages(table, handouts)
        ],
        "exhibit": on_the_table_screen(table),
        "max_bytes": limits.PICTURE_BYTES,
        "too_large": pictures.TOO_LARGE,
    }
