"""Lines in the log, and revealing what was secret."""

from django.core.exceptions import PermissionDenied

from sheets import access
from sheets.actions.adjustments import show
from sheets.actions.context import ActionContext, action
from sheets.actions.refusals import Refusal
from sheets.actions.settling import settle_prompts
from sheets.actions.stage import CAST_CHANGES
from sheets.actions.turns import pass_over_the_absent
from sheets.events import codec
from sheets.events.kinds import Revealed
from sheets.events.play import Note
from sheets.events.rolls import Roll
from sheets.models import Change, Visibility


@action
def add_note(context: ActionContext, text: str, private: bool) -> None:
    if private:
        access.require_gm(context.seat)
    visibility = Visibility.ONLY_GM if private else Visibility.EVERYONE
    context.record(Note(text), Change.NOTHING, visibility=visibility)


@action
def keep_notes_private(context: ActionContext, private: bool) -> None:
    """Remember who is to see this GM's next lines."""
    access.require_gm(context.seat)
    context.seat.private_notes = private
    context.seat.save(update_fields=["private_notes"])
    context.touch(Change.PREFERENCES)


@action
def withdraw_note(context: ActionContext, number: int) -> None:
    """Erase a line's text, also from the entry that revealed it."""
    event = context.event(number)
    if not (context.seat.is_gm or event.seat_id == context.seat.pk):
        raise PermissionDenied("Only its author or a GM can withdraw a line.")
    note = codec.payload_of(event)
    if not (isinstance(note, Note) and note.text):
        raise Refusal("That is not a line, or has already been withdrawn.")
    codec.replace(event, Note(""))
    context.redraw(event)
    later = context.table.events.filter(number__gt=number)
    for reveal in later.filter(codec.of_kind(Revealed), about=number):
        codec.replace(reveal, Revealed(Note("")))
        context.redraw(reveal)


@action
def reveal(context: ActionContext, number: int) -> None:
    access.require_gm(context.seat)
    event = context.event(number)
    secret = codec.payload_of(event)
    if not (event.is_secret and isinstance(secret, Roll | Note)) or secret == Note(""):
        raise Refusal("That is not a secret.")
    event.revealed = True
    event.save(update_fields=["revealed"])
    # A roll names whoever made it and whom it was aimed at, so they cannot stay hidden.
    named = [event.character_id, secret.target_id] if isinstance(secret, Roll) else []
    npcs = list(context.table.characters.filter(pk__in=named, is_npc=True))
    changes = CAST_CHANGES if npcs else Change.NOTHING
    revealed = context.record(Revealed(secret, event.undone), changes, about=event)
    for npc in npcs:
        show(revealed, npc)
    if npcs:
        pass_over_the_absent(context)
    settle_prompts(context)
