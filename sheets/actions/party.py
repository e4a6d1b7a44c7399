"""Whom "the party" means."""

from collections.abc import Iterable
from typing import TypeVar

from sheets.games.registry import AnyGame
from sheets.models import Character, Complication

C = TypeVar("C", bound=Character)


def playing(cast: Iterable[C]) -> list[C]:
    """The players' characters who are in play.

    Those marked as sitting out are not, and nor are the unclaimed once any has been claimed.
    """
    party = [character for character in cast if not character.is_npc]
    claimed = [character for character in party if character.seat_id]
    return [character for character in claimed or party if not character.sitting_out]


def is_awaited(complication: Complication, cast: Iterable[Character]) -> bool:
    """Whether a one-roll complication still waits for someone who is expected to roll."""
    cast = list(cast)
    in_view = [character for character in cast if character.is_npc and not character.hidden]
    expected = [*playing(cast), *in_view] if complication.everyone else cast
    return any(complication.awaits(character.pk) for character in expected)


def can_help(game: AnyGame, helper: Character, friend: Character) -> bool:
    """Help passes between two on one side, who are both standing."""
    on_one_side = helper.pk != friend.pk and helper.is_npc == friend.is_npc
    are_able = not (
        helper.hidden or friend.off_stage or any(map(game.combat.is_fallen, (helper, friend)))
    )
    return bool(game.help_dice) and on_one_side and are_able
