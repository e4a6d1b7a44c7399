"""While a roll is asked of a character, that skill's own button answers it."""

import re
from collections.abc import Callable

from django.utils.html import escape

from sheets.games.requests import RollRequest
from sheets.games.sheet import Odds, Rollable
from sheets.games.situation import Situation
from sheets.models import Prompt
from sheets.screens.panels import route
from sheets.screens.state import TableState

DrawButton = Callable[[Rollable, Odds, int, None], str]


def with_answers(board: str, situation: Situation, state: TableState, draw: DrawButton) -> str:
    """Boards are cached and shared, so the few buttons that answer are swapped in afterwards.

    Such a button has the request's odds and address. Of two for one skill, the older gets it.
    """
    for prompt in state.prompts:
        is_open = prompt.kind != Prompt.Kind.HARM and not prompt.answer_id
        if not is_open or prompt.character_id != situation.character.pk:
            continue
        request = RollRequest(**prompt.details)
        attempt = request.attempt(situation)
        rollable = situation.rollables.get(attempt.rollable.key or request.rating)
        if rollable is None or attempt.rollable.barred:
            continue
        key = re.escape(escape(rollable.key))
        plain = re.search(f'<button [^>]*hx-post="" name="skill" value="{key}".*?</button>', board)
        if plain:
            url = route("answer", state.table.key, prompt.pk)
            button = draw(rollable, situation.odds(attempt), 0, None).strip()
            answers = f'hx-post="{url}" aria-description="Asked of you"'
            board = board.replace(plain[0], button.replace('hx-post=""', answers, 1))
    return board
