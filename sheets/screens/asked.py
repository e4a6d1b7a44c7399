"""While a roll is asked of a character, that skill's own button answers it."""

from typing import NamedTuple

from sheets.events.codec import question_of
from sheets.events.prompts import Harm
from sheets.games.requests import attempt_at, request_in
from sheets.games.sheet import Odds
from sheets.games.situation import Situation
from sheets.screens.panels import route
from sheets.screens.state import TableState


class Asked(NamedTuple):
    """A button that has a request's address and odds in place of its own."""

    key: str
    url: str
    odds: Odds


def asked_of(situation: Situation, state: TableState) -> tuple[Asked, ...]:
    """The oldest first."""
    asked = []
    for prompt in state.prompts:
        is_open = not isinstance(question_of(prompt), Harm) and not prompt.answer_id
        if is_open and prompt.character_id == situation.character.pk:
            request = request_in(prompt)
            attempt = attempt_at(request, situation)
            if not attempt.rollable.barred:
                url = route("answer", state.table.key, prompt.pk)
                key = attempt.rollable.key or request.rating
                asked.append(Asked(key, url, situation.odds(attempt)))
    return tuple(asked)
