"""Every kind of event. mypy holds wording, redaction, undo and Discord to these unions."""

from dataclasses import dataclass

from sheets.events import fights, growth, house, play, silent, table
from sheets.events.rolls import BlindRoll, InitiativeRoll, Roll

Notice = (
    table.Joined
    | table.SeatMoved
    | table.RoleChanged
    | table.SeatRemoved
    | table.SeatRestored
    | table.LetBackIn
    | table.DeviceSignedOut
    | table.CharacterAdded
    | table.CharacterTaken
    | table.CharacterHanded
    | table.CharacterRetired
    | table.CharacterReturned
    | table.NpcShown
    | table.NpcHidden
    | table.SittingOut
    | table.TableRenamed
    | table.RealDiceSet
    | table.AmendingSet
    | table.InviteReset
    | table.Verbatim
    | play.RollRequested
    | play.FightStarted
    | play.FightEnded
    | play.InitiativeRerolled
    | play.FightJoined
    | play.FightLeft
    | house.ContestCalled
    | house.ClockStarted
    | house.ClockRevealed
    | house.ClockRemoved
    | growth.SheetChanged
)
"""Lines that are seen whole or not at all, cannot be undone, and do not go to Discord."""

Consequence = fights.Struck | house.ContestSettled | house.ClockFilled | house.ComplicationExpired
"""What the rules make of other entries. It is corrected by correcting those."""

Undoable = (
    play.Scene
    | play.HandoutShown
    | play.ComplicationAdded
    | play.ComplicationCleared
    | play.HelpLent
    | play.PowerUsed
    | play.RequestWithdrawn
    | play.TrackerChanged
    | play.ExperienceAwarded
    | play.HitLanded
    | play.HitCancelled
    | fights.Initiative
    | fights.PartyHealed
    | fights.FallenCleared
    | house.ClockStepped
    | growth.Grew
)
"""What a GM can undo. A roll is voided instead."""


@dataclass(frozen=True)
class Revealed:
    entry: Roll | play.Note
    voided: bool = False


@dataclass(frozen=True)
class Amended:
    entry: Roll | BlindRoll
    """The roll as it then became. Only redaction makes it blind."""


@dataclass(frozen=True)
class Undone:
    entry: BlindRoll | Undoable


Logged = (
    Roll
    | play.Note
    | Undoable
    | Notice
    | Consequence
    | table.DiscordConnected
    | table.DiscordTested
    | Revealed
    | Amended
    | Undone
)
Unlogged = (
    silent.Silent
    | silent.ChipSet
    | silent.ChipsReset
    | silent.EntryRemoved
    | silent.ScenePrepared
    | silent.FieldSaved
    | InitiativeRoll
)
Payload = Logged | Unlogged
"""An event's facts: names as they were, numbers and codes, and never a sentence."""
