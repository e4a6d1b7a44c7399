"""Handouts, and the party's own notes."""

from sheets import access, limits
from sheets.actions.context import ActionContext, action
from sheets.actions.fields import Save, store
from sheets.actions.preparing import check_room, prepared_scene
from sheets.actions.refusals import Full, Refusal
from sheets.actions.storage import check_pictures
from sheets.events.play import HandoutShown
from sheets.models import Change, Handout, PartyNotes, Picture, PreparedScene

HANDOUT_GONE = "That handout has been deleted."


def _handout(context: ActionContext, handout_id: int) -> Handout:
    return context.gms_own(context.table.handouts.filter(pk=handout_id), HANDOUT_GONE)


def _touch(context: ActionContext, handout: Handout) -> None:
    """Players' pages hear nothing of a handout that they have not been shown."""
    context.touch(Change.SCENES | Change.HANDOUTS if handout.shown_at else Change.SCENES)


def new_handout(
    context: ActionContext, scene: PreparedScene | None, title: str, text: str = ""
) -> None:
    access.require_company(context.table)
    Full.check(context.table.handouts.count() + 1, limits.HANDOUTS, "handouts")
    check_room(context.table.handouts.filter(scene=scene, shown_at=None).count() + 1, "handouts")
    _touch(context, context.table.handouts.create(scene=scene, title=title, text=text))


@action
def add_handout(context: ActionContext, scene_id: int | None, title: str) -> None:
    access.require_gm(context.seat)
    new_handout(context, prepared_scene(context, scene_id) if scene_id else None, title)


@action
def write_handout(context: ActionContext, handout_id: int, name: str, save: Save) -> None:
    handout = _handout(context, handout_id)
    store(context, handout, name, save)
    _touch(context, handout)


@action
def set_picture(context: ActionContext, handout_id: int, content: bytes | None) -> None:
    """Replace or remove a handout's picture. `content` has been through `pictures.framed`."""
    handout = _handout(context, handout_id)
    Picture.objects.filter(handout=handout).delete()
    if content:
        Picture.objects.create(table=context.table, handout=handout, content=content)
        check_pictures(context.table)
    _touch(context, handout)


@action
def delete_handout(context: ActionContext, handout_id: int) -> None:
    handout = _handout(context, handout_id)
    _touch(context, handout)
    handout.delete()


@action
def show_handout(context: ActionContext, handout_id: int) -> None:
    handout = _handout(context, handout_id)
    if not (handout.text or Picture.objects.filter(handout=handout).exists()):
        raise Refusal("It is empty. Give it a text or a picture first.")
    shown = context.record(HandoutShown(handout.pk, handout.title), Change.SCENES | Change.HANDOUTS)
    handout.shown_at = shown.number
    handout.save(update_fields=["shown_at"])


@action
def put_handout_away(context: ActionContext, handout_id: int) -> None:
    """Take it off the table screen. Players can still read it."""
    handout = _handout(context, handout_id)
    handout.put_away_at = context.table.last_event
    handout.save(update_fields=["put_away_at"])
    _touch(context, handout)


@action
def write_party_notes(context: ActionContext, save: Save) -> None:
    notes, _ = PartyNotes.objects.get_or_create(table=context.table)
    store(context, notes, "text", save)
    context.touch(Change.HANDOUTS)
