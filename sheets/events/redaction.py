"""What is left of each kind of event for a viewer who may not see all of it."""

from enum import Enum, auto
from typing import assert_never

from sheets.events import play, table
from sheets.events.kinds import (
    Amended,
    Consequence,
    Logged,
    Notice,
    Payload,
    Revealed,
    Undoable,
    Undone,
    Unlogged,
)
from sheets.events.rolls import BlindRoll, Roll, SecretRoll

Shown = Logged | BlindRoll | SecretRoll


class Sight(Enum):
    """How much of an event a viewer gets."""

    ALL = auto()
    ATTEMPT = auto()
    """Who rolled what, without the dice or the result."""
    NOTHING = auto()


def redacted(payload: Payload, sight: Sight) -> Shown | None:
    """Whatever shows an entry is given only this, so that none can leak the rest."""
    if isinstance(payload, Unlogged):
        return None
    if sight is Sight.ALL:
        return payload
    if isinstance(payload, Roll):
        if sight is Sight.ATTEMPT:
            return payload.blind
        return None if payload.unseen else SecretRoll()
    if isinstance(payload, Amended):
        entry = payload.entry
        blind = Amended(entry.blind if isinstance(entry, Roll) else entry)
        return blind if sight is Sight.ATTEMPT else None
    if isinstance(payload, Undone):
        return payload if sight is Sight.ATTEMPT else None
    if isinstance(
        payload,
        play.Note
        | Undoable
        | Notice
        | Consequence
        | Revealed
        | table.DiscordConnected
        | table.DiscordTested,
    ):
        return None
    assert_never(payload)
