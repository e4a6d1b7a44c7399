from typing import Any

from sheets.games.game import Game
from sheets.games.qwixalted.game import Qwixalted
from sheets.games.xceptional.game import Xceptional
from sheets.models import Table

AnyGame = Game[Any, Any]

GAMES: dict[str, AnyGame] = {game.slug: game for game in (Qwixalted(), Xceptional())}


def game_of(table: Table) -> AnyGame:
    return GAMES[table.game]
