"""The ratings, ranks and powers on a sheet: what experience buys, and the log keeps watch on."""

from dataclasses import dataclass
from typing import Any

from sheets.events.growth import Difference
from sheets.games.parts import Part
from sheets.games.registry import AnyGame
from sheets.games.sheet import Setting, Tracker
from sheets.models import Character, Entry


@dataclass(frozen=True)
class Asset:
    """One rating, rank or power, as its row now has it."""

    game: AnyGame
    character: Character
    part: Part
    row: Any

    @property
    def key(self) -> str:
        return f"{self.part.key}-{self.row.pk}"

    @property
    def name(self) -> str:
        if isinstance(self.row, Entry):
            return self.row.name
        return str(self.part.form.base_fields[self.part.rated].label)

    @property
    def rating(self) -> int:
        return int(getattr(self.row, self.part.rated)) if self.part.rated else 0

    @property
    def value(self) -> int | None:
        """Its rating, or None while it is off the sheet."""
        return None if isinstance(self.row, Entry) and self.row.removed else self.rating

    @property
    def is_at_the_top(self) -> bool:
        return self.rating >= self.game.highest(self.character, self.part)

    @property
    def price(self) -> int | None:
        """What is suggested for raising it."""
        return self.game.price(self.character, self.part, self.rating + 1)

    @property
    def trackers(self) -> list[Tracker]:
        """Those whose top it is, as a full score is of the current one."""
        trackers = self.game.trackers(self.character) if isinstance(self.row, Entry) else ()
        return [tracker for tracker in trackers if tracker.holder == self.row]

    @property
    def settings(self) -> dict[str, Setting]:
        """What a purchase or an edit can choose for it, by the field that holds each."""
        settings = {}
        if self.part.rated:
            settings[self.part.rated] = Setting(self.key, self.rating, self._store_rating)
        if self.part.grows and self.part.noun:
            key = f"{self.key}-removed"
            settings["removed"] = Setting(key, int(self.row.removed), self._store_removed)
        return settings

    def since(self, before: int | None) -> Difference:
        return Difference(self.key, self.name, before, self.value)

    def _store_rating(self, rating: int) -> None:
        trackers = self.trackers
        for tracker in trackers:
            setattr(self.row, tracker.field, tracker.resized(tracker.value, self.rating, rating))
        setattr(self.row, self.part.rated, rating)
        self.row.save(update_fields=[self.part.rated, *(tracker.field for tracker in trackers)])

    def _store_removed(self, removed: int) -> None:
        self.row.removed = bool(removed)
        self.row.save(update_fields=["removed"])


def growing_parts(game: AnyGame) -> list[Part]:
    return [part for part in (game.basics, *game.parts) if part.grows]


def asset_settings(game: AnyGame, character: Character) -> list[Setting]:
    return [
        setting
        for part in growing_parts(game)
        for row in part.rows(character) + part.rows(character, removed=True)
        for setting in Asset(game, character, part, row).settings.values()
    ]
