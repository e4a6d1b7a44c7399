"""Turning a prompt to roll into the rolls that it allows one character."""

from collections.abc import Iterable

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


def usual_ratings(situations: Iterable[Situation]) -> dict[str, str]:
    """Each roll on some sheets, and the rating that it sits under on the first to have it."""
    ratings = [rating for situation in situations for rating in situation.ratings]
    return {roll.name: rating.name for rating in reversed(ratings) for roll in rating.rollables}


def attempts_at(request: Request, situation: Situation) -> list[Attempt]:
    """One for each skill on offer, the best first. If the first is barred, they all are."""
    hindrance = Modifier.for_one_roll(request.complication, Effect.COMPLICATION, request.weight)
    rollables = [_rollable(skill, request, situation) for skill in request.skills]
    attempts = [
        Attempt(rollable, (hindrance,) if request.complication else ())
        for rollable in rollables or situation.rollables.values()
    ]
    if len(attempts) == 1:
        return attempts
    return sorted(attempts, key=lambda a: 1 if a.rollable.barred else -situation.odds(a).chance)


def can_attempt(request: Request, situation: Situation) -> bool:
    """Whether any skill on offer can be rolled. It works out no odds."""
    named = [_rollable(skill, request, situation) for skill in request.skills]
    return any(not rollable.barred for rollable in named or situation.rollables.values())


def button_of(attempt: Attempt) -> str:
    """The key of its roll button. A skill that is not on the sheet is rolled by its rating’s."""
    return attempt.rollable.key or attempt.rollable.rating.name


def _rollable(skill: str, request: Request, situation: Situation) -> Rollable:
    if name := name_meant(skill, situation.by_name):
        return situation.by_name[name]
    # It takes the skill's name, so that a complication on that skill still finds it.
    if unskilled := situation.rollables.get(request.ratings.get(skill, "")):
        return Rollable("", skill, unskilled.rating, unskilled.rank, unskilled.barred)
    return Rollable("", skill, Term("", 0), barred="Not on the sheet")
