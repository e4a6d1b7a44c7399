"""Limits, each set well above real play. docs/hosting.md lists them for hosts."""

from datetime import timedelta
from typing import NamedTuple

NAME_LENGTH = 60
LINE_LENGTH = 200
NOTE_LENGTH = 1_000
TEXT_LENGTH = 20_000
LIST_LENGTH = 200
VERSIONS = 10
"""Of one text, set aside after clashes."""
FILE_BYTES = 1_048_576
"""Of a character file without its portrait."""
FILE_WITH_PORTRAIT_BYTES = FILE_BYTES + 150_000

PICTURE_BYTES = 15_000_000
PICTURE_SIDE = 20_000
JPEG_PIXELS = 25_000_000
PICTURE_PIXELS = 9_000_000
"""Of any other format, which has to be decoded whole."""
TABLE_PICTURE_BYTES = 100_000_000
"""Of all a table's portraits and handouts' pictures, as they are kept."""

DICE_IN_A_POOL = 100
DICE_ON_A_CHIP = 10
NPCS_AT_ONCE = 20

SEATS = 100
CHARACTERS = 500
CHARACTERS_KEPT = 3_000
"""With those who have retired."""
SHEET_BYTES = 30_000_000
"""Of all a table's characters, with those who have retired and the entries that were removed."""
LOG_BYTES = 500_000_000
"""Of a table's events, with the requests, complications and changes that they made."""
ROW_BYTES = 200
"""What a stored row counts for in those two, besides its text."""
TABLE_VERSIONS = 200
CLOCKS = 50
SCENES = 1_000
IN_A_SCENE = 50
"""Of each kind of thing: complications, clocks, NPCs and handouts."""
HANDOUTS = 1_000
ROUNDS = 99
COMPLICATIONS = 100
PROMPTS = 500
KNOCKS = 12
"""Of requests to be let back in that wait at one table."""
KNOCKS_PER_SEAT = 3
KNOCK_LIFE = timedelta(minutes=10)
DELETED_LIFE = timedelta(days=30)
STREAMS_PER_SEAT = 30
TAPS_AT_ONCE = 50
"""Of those in one request. The browser sends the rest again."""

BODY_BYTES = 2_000_000
BODY_SECONDS = 30
PICTURE_BODY_BYTES = PICTURE_BYTES + 100_000
PICTURE_SECONDS = 600
"""For a picture to arrive, as long as it never pauses for `BODY_SECONDS`."""
ARRIVING_BYTES = 32_000_000
"""Of all the uploads that one process has yet to answer."""
HEADER_BYTES = 65_536
HEADER_SECONDS = 10
UNREAD_SECONDS = 20
IDLE_SECONDS = 65
WINDOWS_CONNECTIONS = 440

PROCESSOR_SECONDS = 2
"""What a table may use in a minute while another is in play."""


class Rate(NamedTuple):
    times: int
    seconds: int
    things: str


WRITES_PER_SEAT = Rate(600, 60, "taps")
TABLES_PER_ADDRESS = Rate(300, 3600, "new tables from this network")
JOINS_PER_ADDRESS = Rate(600, 3600, "attempts to join from this network")
KNOCKS_PER_INVITE = Rate(30, 1800, "requests to get back in at this table")
