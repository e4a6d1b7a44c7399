"""While a roll is asked of a character, that skill's own button answers it."""

from typing import NamedTuple

from sheets.events.codec import question_of
from sheets.events.prompts import Harm
from sheets.games.requests import attempts_at, button_of, request_in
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
            url = route("answer", state.table.key, prompt.pk)
            asked += [
                Asked(button_of(attempt), url, situation.odds(attempt))
                for attempt in attempts_at(request_in(prompt), situation)
                if not attempt.rollable.barred
            ]
    return tuple(asked)
