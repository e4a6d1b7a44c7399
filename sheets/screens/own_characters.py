"""A browser's characters, from whichever sheets and tables, with their portraits."""

from dataclasses import dataclass

from django.db.models import OuterRef, QuerySet, Subquery

from sheets.games.registry import GAMES, AnyGame, game_of
from sheets.models import Character, Picture
from sheets.screens.panels import route
from sheets.screens.portraits import Portrait


@dataclass(frozen=True)
class Gallery:
    cards: list[tuple[Character, AnyGame]]
    portraits: list[tuple[AnyGame, list[Portrait]]]
    """By game, since each cuts them to a shape of its own."""


def gallery(characters: QuerySet[Character]) -> Gallery:
    """The newest first, in one query."""
    picture = Picture.objects.filter(character=OuterRef("pk")).values("key")
    found = characters.select_related("table").annotate(picture=Subquery(picture)).order_by("-pk")
    portraits: dict[AnyGame, list[Portrait]] = {game: [] for game in GAMES.values()}
    for character in found:
        if character.picture:
            address = route("picture", character.table.key, character.picture)
            portraits[game_of(character.table)].append(Portrait(character.pk, False, address))
    return Gallery([(c, game_of(c.table)) for c in found], list(portraits.items()))
