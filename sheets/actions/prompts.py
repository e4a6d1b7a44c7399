"""Raising a prompt, and finding the one that someone is answering."""

from django.db.models import QuerySet
from django.http import Http404

from sheets import access
from sheets.actions.context import ActionContext
from sheets.actions.refusals import Refusal
from sheets.events import codec
from sheets.events.prompts import Question
from sheets.models import Event, Prompt


def new_prompt(
    origin: Event, question: Question, character_id: int | None, victim_id: int | None = None
) -> Prompt:
    """A prompt that is not saved yet."""
    prompt = Prompt(
        table_id=origin.table_id, origin=origin, character_id=character_id, victim_id=victim_id
    )
    codec.store(prompt, question)
    origin.table.add_to_log(prompt.details)
    return prompt


def clear_away(context: ActionContext, finished: QuerySet[Prompt]) -> None:
    """Put away requests that wait for nobody. One of the fallen returns if the fall is undone."""
    cast = context.game.on_stage(context.table.pk)
    fallen = [pk for pk, character in cast.items() if context.is_fallen(character)]
    excused = finished.filter(answer=None, character__in=fallen)
    excused.update(excused_at=context.table.last_event, closed=True)
    finished.filter(closed=False).update(put_away=True, closed=True)


def open_prompt(context: ActionContext, prompt_id: int, *kinds: type[Question]) -> Prompt:
    """A prompt that this seat may answer. Of two who answer at once, the second is refused."""
    prompts = Prompt.objects.filter(codec.of_kind(*kinds), table=context.table)
    prompt = prompts.filter(pk=prompt_id).select_related("character").first()
    if prompt is None:
        raise Http404
    if prompt.character is None:
        access.require_gm(context.seat)
    else:
        access.playable(context.seat, prompt.character)
    if prompt.answer_id:
        raise Refusal("That has already been answered.")
    if prompt.closed:
        raise Refusal("That is no longer being asked.")
    return prompt
