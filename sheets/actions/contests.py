"""Contests: two characters roll as for a request, and one entry names the winner. A house rule."""

from dataclasses import replace
from typing import NamedTuple

from sheets import limits
from sheets.actions.context import ActionContext, action
from sheets.actions.prompts import new_prompt
from sheets.actions.refusals import Full, Refusal
from sheets.events.codec import payload_of, read_as
from sheets.events.house import ContestCalled, ContestSettled, Side
from sheets.events.prompts import Request
from sheets.events.rolls import Roll
from sheets.games.requests import attempts_at
from sheets.models import Change, Event, Prompt


class Entrant(NamedTuple):
    character_id: int
    request: Request


@action
def call_contest(context: ActionContext, first: Entrant, second: Entrant) -> None:
    """A player can set their own character against anyone in view."""
    characters = context.character(first.character_id), context.in_sight(second.character_id)
    if characters[0] == characters[1]:
        raise Refusal("A contest needs two different characters.")
    showing = Prompt.objects.filter(table=context.table, closed=False).count()
    Full.check(showing + 2, limits.PROMPTS, "requests at once. Put some away")
    requests = first.request, second.request
    for character, request in zip(characters, requests, strict=True):
        if character.off_stage:
            raise Refusal(f"{character} is off stage.")
        if barred := attempts_at(request, context.situation(character))[0].rollable.barred:
            raise Refusal(f"{character} cannot roll that: {barred.lower()}.")
    secret = all(character.hidden for character in characters)
    sides = [
        Side("", "") if character.hidden and not secret else Side(character.name, request.skill)
        for character, request in zip(characters, requests, strict=True)
    ]
    event = context.record(ContestCalled(*sides), Change.PROMPTS, secret=secret)
    Prompt.objects.bulk_create(
        new_prompt(event, replace(request, is_contest=True, rival=rival.character), character.pk)
        for character, request, rival in zip(characters, requests, sides[::-1], strict=True)
    )


def contest_of(answer: Event) -> Event | None:
    """The entry that called the contest that a roll was made in, if it was made in one."""
    roll = payload_of(answer)
    prompt = answer.answered.first() if isinstance(roll, Roll) and roll.in_contest else None
    return prompt.origin if prompt else None


def judge(context: ActionContext, call: Event) -> None:
    """Name the winner, if both have rolled. That leaves nothing for the GM to put away."""
    answers = [prompt.answer for prompt in call.prompts.select_related("answer") if prompt.answer]
    if len(answers) < 2:
        return
    called = read_as(ContestCalled, call)
    strengths = [context.game.strength(read_as(Roll, answer).outcome) for answer in answers]
    (most, winner), (least, loser) = sorted(
        zip(strengths, (called.first, called.second), strict=True), key=lambda pair: -pair[0]
    )
    # Only Xceptional has a strength under 0: a failure, from which no margin can be counted.
    has_margin = most > least >= 0 and not any(answer.is_secret for answer in answers)
    settled = ContestSettled(winner, loser, most == least, most - least if has_margin else None)
    context.record(settled, Change.PROMPTS, secret=call.is_secret, cause=call)
    call.prompts.update(put_away=True, closed=True)
