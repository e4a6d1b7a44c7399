"""Giving a character a portrait."""

from sheets.actions.context import ActionContext, action
from sheets.actions.storage import check_pictures
from sheets.models import Change, Picture


@action
def set_portrait(context: ActionContext, character_id: int, content: bytes | None) -> None:
    """Replace or remove a portrait. `content` has been through `pictures.framed`."""
    character = context.character(character_id)
    Picture.objects.filter(character=character).delete()
    if content:
        Picture.objects.create(table=context.table, character=character, content=content)
        check_pictures(context.table)
    context.touch(Change.PARTY, character)
