"""What happens around the game: to seats, to who plays whom, and to the table's settings."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Joined:
    pass


@dataclass(frozen=True)
class SeatMoved:
    pass


@dataclass(frozen=True)
class RoleChanged:
    seat: str
    is_gm: bool


@dataclass(frozen=True)
class SeatRemoved:
    seat: str


@dataclass(frozen=True)
class SeatRestored:
    seat: str


@dataclass(frozen=True)
class LetBackIn:
    seat: str


@dataclass(frozen=True)
class DeviceSignedOut:
    seat: str


@dataclass(frozen=True)
class CharacterAdded:
    character: str


@dataclass(frozen=True)
class CharacterTaken:
    character: str


@dataclass(frozen=True)
class CharacterHanded:
    character: str
    to: str
    """Empty if the character was put on offer."""


@dataclass(frozen=True)
class CharacterRetired:
    character: str


@dataclass(frozen=True)
class CharacterReturned:
    character: str


@dataclass(frozen=True)
class NpcShown:
    character: str


@dataclass(frozen=True)
class NpcHidden:
    character: str


@dataclass(frozen=True)
class SittingOut:
    character: str
    sitting_out: bool


@dataclass(frozen=True)
class TableRenamed:
    name: str


@dataclass(frozen=True)
class RealDiceSet:
    allowed: bool


@dataclass(frozen=True)
class AmendingSet:
    allowed: bool


@dataclass(frozen=True)
class InviteReset:
    pass


@dataclass(frozen=True)
class DiscordConnected:
    table: str


@dataclass(frozen=True)
class DiscordTested:
    pass


@dataclass(frozen=True)
class Verbatim:
    """An entry of the first release that kept only its words."""

    deed: str
    subject: str
