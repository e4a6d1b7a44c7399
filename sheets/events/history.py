"""Look-ups in a table's past. An entry *stands* unless it has been voided or undone."""

from django.db.models import QuerySet

from sheets.events.codec import kind_of, of_kind
from sheets.events.growth import Grew
from sheets.events.rolls import InitiativeRoll, Roll
from sheets.events.table import DiscordConnected, DiscordTested
from sheets.models import Character, Event, Table
from sheets.models.sql import Query

_deeds = Query(Event, "WHERE character_id = %s AND kind IN (%s, %s, %s) AND NOT undone LIMIT 1")


def standing(table: Table, kind: type) -> QuerySet[Event]:
    """The entries of a kind that stand, oldest first."""
    return table.events.filter(of_kind(kind), undone=False).order_by("number")


def last_number(table: Table, kind: type) -> int:
    """The number of the latest entry of a kind that stands, or 0."""
    return standing(table, kind).values_list("number", flat=True).last() or 0


def discord_tests(table: Table, after: int) -> QuerySet[Event]:
    """The later entries whose delivery to Discord a GM waits to hear of."""
    return table.events.filter(of_kind(DiscordConnected) | of_kind(DiscordTested), number__gt=after)


def has_begun_play(character: Character) -> bool:
    """Play begins with a character's first roll or purchase that stands."""
    return bool(_deeds(character.pk, *map(kind_of, (Roll, InitiativeRoll, Grew))))
