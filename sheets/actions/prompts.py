"""Finding the prompt that someone is answering."""

from django.http import Http404

from sheets import access
from sheets.actions.context import ActionContext
from sheets.actions.refusals import Refusal
from sheets.models import Prompt


def open_prompt(context: ActionContext, prompt_id: int, *kinds: Prompt.Kind) -> Prompt:
    """A prompt that this seat may answer. Of two who answer at once, the second is refused."""
    prompts = Prompt.objects.filter(table=context.table, kind__in=kinds)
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
