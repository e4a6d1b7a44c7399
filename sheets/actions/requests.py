"""The GM asks for a roll, and anyone answers a prompt to roll."""

from collections.abc import Collection, Iterable

from sheets import access, limits
from sheets.actions.attacks import defend
from sheets.actions.context import ActionContext, action
from sheets.actions.party import sitting_out
from sheets.actions.prompts import new_prompt, open_prompt
from sheets.actions.refusals import Full, Refusal
from sheets.actions.rolls import RollOptions, make_roll
from sheets.events.codec import of_kind, question_of, read_as
from sheets.events.play import HitCancelled, RequestWithdrawn, RollRequested
from sheets.events.prompts import Defence, Request
from sheets.events.rolls import Roll
from sheets.games.requests import attempt_at
from sheets.games.situation import Situation
from sheets.models import Change, Prompt, Visibility


@action
def ask_for_roll(context: ActionContext, request: Request, character_ids: Collection[int]) -> None:
    """Ask the chosen characters, or with none chosen those of the party who are in play."""
    access.require_gm(context.seat)
    everyone = context.game.characters(context.table.pk)
    if character_ids:
        asked = list(everyone.filter(pk__in=character_ids))
    else:
        asked = list(everyone.filter(is_npc=False).exclude(pk__in=sitting_out(context.table)))
    if not asked:
        raise Refusal("There is nobody to ask yet.")
    showing = Prompt.objects.filter(table=context.table, closed=False)
    Full.check(showing.count() + len(asked), limits.PROMPTS, "requests at once. Put some away")
    # The answers of finished requests stay in the log, and would pile up on the GM's screen.
    requests = showing.filter(of_kind(Request))
    unfinished = {prompt.origin_id for prompt in _waiting(context, requests)}
    requests.exclude(origin__in=unfinished).update(put_away=True, closed=True)
    names = tuple(character.name for character in asked) if character_ids else ()
    secret = request.visibility != Visibility.EVERYONE or any(c.hidden for c in asked)
    event = context.record(RollRequested(request.skill, names), Change.PROMPTS, secret=secret)
    Prompt.objects.bulk_create(new_prompt(event, request, character.pk) for character in asked)


def _waiting(context: ActionContext, prompts: Iterable[Prompt]) -> list[Prompt]:
    """Those that are unanswered, less the requests for a roll that its character cannot make."""
    cast = context.game.cast(context.table.pk)
    situations = {pk: Situation(context.game, character, ()) for pk, character in cast.items()}

    def can_be_answered(prompt: Prompt) -> bool:
        question = question_of(prompt)
        if not isinstance(question, Request):
            return True
        return not attempt_at(question, situations[prompt.character_id or 0]).rollable.barred

    return [prompt for prompt in prompts if not prompt.answer_id and can_be_answered(prompt)]


@action
def answer_with_roll(context: ActionContext, prompt_id: int, wished: RollOptions) -> None:
    """Whoever answers a request may make it more secret than was asked, but never less."""
    prompt = open_prompt(context, prompt_id, Request, Defence)
    request = question_of(prompt)
    if not isinstance(request, Request):
        return defend(context, prompt, wished.faces)
    situation = context.situation(context.character(prompt.character_id or 0))
    options = RollOptions(request.visibility, wished.faces, situation.character.seat_id)
    if wished.visibility.hides_more(options.visibility):
        options = wished
    attempt = attempt_at(request, situation)
    prompt.answer = make_roll(context, situation, attempt, options, Change.PROMPTS)
    return prompt.save(update_fields=["answer"])


@action
def put_away(context: ActionContext, origin_number: int) -> None:
    """Withdraw or cancel what an event asked for, or clear away its answers."""
    access.require_gm(context.seat)
    prompts = Prompt.objects.filter(table=context.table, origin__number=origin_number, closed=False)
    waiting = next(iter(_waiting(context, prompts)), None)
    if waiting is None:
        context.touch(Change.PROMPTS)
        prompts.update(put_away=True, closed=True)
        return
    question, origin = question_of(waiting), waiting.origin
    payload = (
        RequestWithdrawn(question.skill)
        if isinstance(question, Request)
        else HitCancelled(read_as(Roll, origin).blind)
    )
    event = context.record(payload, Change.PROMPTS, secret=origin.is_secret)
    prompts.update(withdrawn_by=event, closed=True)
