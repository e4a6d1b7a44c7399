"""Turning a prompt to roll into the roll that it asks of one character."""

from engine.names import name_meant
from engine.plan import Term
from sheets.events.codec import question_of, read_as
from sheets.events.prompts import Defence, Request
from sheets.games.sheet import Attempt, Modifier, Rollable
from sheets.games.situation import Situation
from sheets.models import Effect, Prompt


def request_in(prompt: Prompt) -> Request:
    """The roll that a request or a defence asks for."""
    question = question_of(prompt)
    return Request(question.skill) if isinstance(question, Defence) else read_as(Request, prompt)


def attempt_at(request: Request, situation: Situation) -> Attempt:
    extra = (Modifier.for_one_roll(request.complication, Effect.COMPLICATION, request.weight),)
    name = name_meant(request.skill, situation.by_name)
    rollable = situation.by_name[name] if name else _unskilled(request, situation)
    return Attempt(rollable, extra if request.complication else ())


def _unskilled(request: Request, situation: Situation) -> Rollable:
    """It takes the skill's name, so that a complication on that skill still finds it."""
    if unskilled := situation.rollables.get(request.rating):
        return Rollable("", request.skill, unskilled.rating, unskilled.rank, unskilled.barred)
    return Rollable("", request.skill, Term("", 0), barred="Not on the sheet")
