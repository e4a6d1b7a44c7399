"""A table as it stands, read only as far as the panels being drawn need it."""

from django.utils import timezone
from django.utils.functional import cached_property

from sheets import access
from sheets.events.history import last_number
from sheets.events.play import Scene
from sheets.games.registry import game_of
from sheets.games.situation import Situation
from sheets.models import (
    Character,
    Clock,
    Combatant,
    Complication,
    Device,
    Event,
    PreparedScene,
    Prompt,
    Seat,
    Table,
)
from sheets.models.complication import in_play
from sheets.models.sql import Query

_event = Query(Event, "WHERE table_id = %s AND number = %s")
_any_showing = Query(Prompt, "WHERE table_id = %s AND NOT closed LIMIT 1")


def stamp_of(table: Table, number: int) -> str:
    """Names the history that an event's number belongs to, since a restore reuses numbers."""
    event = _event.first(table.pk, number)
    return event.stamp if event else "0"


class TableState:
    """Everything here is read after `table`, so it is at least as new as `table.last_event`."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.game = game_of(table)
        self._situations: dict[int, Situation] = {}

    @cached_property
    def stamp(self) -> str:
        return stamp_of(self.table, self.table.last_event)

    @cached_property
    def complications(self) -> list[Complication]:
        return in_play(self.table.pk)

    @cached_property
    def characters(self) -> dict[int, Character]:
        return self.game.cast(self.table.pk)

    @cached_property
    def seats(self) -> dict[int, Seat]:
        return {seat.pk: seat for seat in self.table.seats.filter(removed=False).order_by("pk")}

    @cached_property
    def present(self) -> set[int]:
        here = self.table.seats.filter(presences__expires__gt=timezone.now())
        return set(here.values_list("pk", flat=True))

    def present_with(self, reader: int) -> set[int]:
        """Whoever reads a page is here, though their stream may not have been counted yet."""
        return self.present | {reader}

    @cached_property
    def devices(self) -> set[tuple[str, int]]:
        return set(Device.objects.filter(table=self.table).values_list("browser", "seat_id"))

    @cached_property
    def prompts(self) -> list[Prompt]:
        if not _any_showing(self.table.pk):
            return []
        showing = Prompt.objects.filter(table=self.table, closed=False)
        return list(showing.select_related("origin", "answer", "character", "victim"))

    @cached_property
    def combatants(self) -> list[Combatant]:
        return list(self.table.combatants.select_related("character"))

    @cached_property
    def clocks(self) -> list[Clock]:
        return list(self.table.clocks.filter(removed=False))

    @cached_property
    def scene(self) -> PreparedScene | None:
        """The prepared scene that is being played."""
        return self.table.scenes.filter(begun_at=last_number(self.table, Scene)).first()

    def situation(self, character_id: int) -> Situation | None:
        """None if no such character is at the table."""
        if character_id in self._situations:
            return self._situations[character_id]
        on_stage = self.characters.get(character_id) if "characters" in self.__dict__ else None
        character = on_stage or self.game.character(self.table.pk, character_id)
        return self.situation_of(character) if character else None

    def playable(self, seat: Seat, character_id: int) -> Character:
        """A character that this seat may play, on stage or off."""
        on_stage = self.characters.get(character_id)
        return access.playable(seat, on_stage or self.game.character(self.table.pk, character_id))

    def situation_of(self, character: Character) -> Situation:
        if character.pk not in self._situations:
            self._situations[character.pk] = Situation(self.game, character, self.complications)
        return self._situations[character.pk]

    def situations(self) -> list[Situation]:
        return [self.situation_of(character) for character in self.characters.values()]
