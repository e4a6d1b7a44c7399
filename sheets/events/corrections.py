"""Which corrections each kind of entry allows."""

from enum import StrEnum
from typing import assert_never

from sheets.events import play, table
from sheets.events.codec import payload_of
from sheets.events.fights import Initiative, Occasion
from sheets.events.kinds import Amended, Consequence, Notice, Revealed, Undoable, Undone, Unlogged
from sheets.events.rolls import Roll
from sheets.models import Event


class Correction(StrEnum):
    """Each value is a button's label."""

    REVEAL = "Reveal"
    VOID = "Void"
    UNDO = "Undo"
    WITHDRAW = "Withdraw"


def corrections_of(event: Event) -> tuple[Correction, ...]:
    """What a GM can do to an entry as it now stands."""
    payload, reveal = payload_of(event), (Correction.REVEAL,) * event.is_secret
    if isinstance(payload, Unlogged):
        return ()
    if isinstance(payload, Roll):
        return reveal if event.undone else (*reveal, Correction.VOID)
    if isinstance(payload, play.Note):
        return (*reveal, Correction.WITHDRAW) if payload.text else ()
    if isinstance(payload, Undoable):
        is_reroll = isinstance(payload, Initiative) and payload.occasion is Occasion.REROLL
        return () if event.undone or event.cause or is_reroll else (Correction.UNDO,)
    if isinstance(
        payload,
        Notice
        | Consequence
        | Revealed
        | Amended
        | Undone
        | table.DiscordConnected
        | table.DiscordTested,
    ):
        return ()
    assert_never(payload)
