"""The GM asks for a roll, and anyone answers a prompt to roll."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from sheets import access, limits
from sheets.actions.attacks import defend
from sheets.actions.clocks import advance, running_clock
from sheets.actions.contests import judge
from sheets.actions.context import ActionContext, action
from sheets.actions.party import playing
from sheets.actions.prompts import clear_away, new_prompt, open_prompt
from sheets.actions.refusals import GONE, Full, Refusal
from sheets.actions.rolls import RollOptions, record_roll, throw_roll
from sheets.events.codec import of_kind, question_of, read_as
from sheets.events.play import HitCancelled, RequestWithdrawn, RollRequested
from sheets.events.prompts import Defence, Request
from sheets.events.rolls import Roll
from sheets.games.requests import attempts_at, button_of, can_attempt
from sheets.games.situation import Situation
from sheets.models import Change, Prompt, Visibility


@action
def ask_for_roll(context: ActionContext, request: Request, character_ids: Collection[int]) -> None:
    """Ask the chosen characters, or with none chosen those of the party who are in play."""
    access.require_gm(context.seat)
    cast = context.game.on_stage(context.table.pk).values()
    asked = [c for c in cast if c.pk in character_ids] if character_ids else playing(cast)
    if not asked:
        raise Refusal("There is nobody to ask yet.")
    secret = request.visibility != Visibility.EVERYONE or any(c.hidden for c in asked)
    if request.clock_id and not running_clock(context, request.clock_id).secret and secret:
        raise Refusal("An open clock would give secret rolls away. Ask in the open.")
    showing = Prompt.objects.filter(table=context.table, closed=False)
    Full.check(showing.count() + len(asked), limits.PROMPTS, "requests at once. Put some away")
    # The answers of finished requests stay in the log, and would pile up on the GM's screen.
    requests = showing.filter(of_kind(Request))
    unfinished = {prompt.origin_id for prompt in _waiting(context, requests)}
    clear_away(context, requests.exclude(origin__in=unfinished))
    names = tuple(character.name for character in asked) if character_ids else ()
    requested = RollRequested(request.skill, names, request.alternatives)
    event = context.record(requested, Change.PROMPTS, secret=secret)
    Prompt.objects.bulk_create(new_prompt(event, request, character.pk) for character in asked)


def _waiting(context: ActionContext, prompts: Iterable[Prompt]) -> list[Prompt]:
    """Those that are unanswered, less the requests for a roll that its character cannot make."""
    unanswered = [prompt for prompt in prompts if not prompt.answer_id]
    cast = context.game.cast(context.table.pk) if unanswered else {}
    situations = {pk: Situation(context.game, character, ()) for pk, character in cast.items()}

    def can_be_answered(prompt: Prompt) -> bool:
        question, situation = question_of(prompt), situations.get(prompt.character_id or 0)
        if not isinstance(question, Request):
            return True
        return situation is not None and can_attempt(question, situation)

    return list(filter(can_be_answered, unanswered))


@action
def answer_with_roll(context: ActionContext, prompt_id: int, key: str, wished: RollOptions) -> None:
    """`key` is the button of the skill chosen. Without one, the best on offer is rolled.

    Whoever answers may make the roll more secret than was asked, unless an open clock counts it.
    """
    prompt = open_prompt(context, prompt_id, Request, Defence)
    request = question_of(prompt)
    if not isinstance(request, Request):
        defend(context, prompt, wished.faces)
        return
    situation = context.situation(context.character(prompt.character_id or 0))
    on_offer = attempts_at(request, situation)
    attempt = next((a for a in on_offer if key in ("", button_of(a))), None)
    if attempt is None:
        raise Refusal(GONE)
    clock = context.table.clocks.filter(pk=request.clock_id or 0, removed=False).first()
    options = RollOptions(request.visibility, confidant=situation.character.seat_id)
    if wished.visibility.hides_more(options.visibility) and not (clock and not clock.secret):
        options = wished
    roll, changes = throw_roll(context, situation, attempt, wished.faces)
    if request.is_contest:
        roll = replace(roll, in_contest=True)
    changes |= Change.PROMPTS | (Change.CLOCKS if clock else Change.NOTHING)
    prompt.answer = record_roll(context, situation.character, roll, options, changes)
    prompt.save(update_fields=["answer"])
    if clock and (clock.secret or not prompt.answer.is_secret):
        advance(context, prompt.answer, clock, context.game.progress(roll.outcome))
    if request.is_contest:
        judge(context, prompt.origin)


@action
def put_away(context: ActionContext, origin_number: int) -> None:
    """Withdraw or cancel what an event asked for, or clear away its answers."""
    access.require_gm(context.seat)
    prompts = Prompt.objects.filter(table=context.table, origin__number=origin_number, closed=False)
    waiting = next(iter(_waiting(context, prompts)), None)
    if waiting is None:
        context.touch(Change.PROMPTS)
        clear_away(context, prompts)
        return
    question, origin = question_of(waiting), waiting.origin
    payload = (
        RequestWithdrawn("" if question.is_contest else question.title)
        if isinstance(question, Request)
        else HitCancelled(read_as(Roll, origin).blind)
    )
    event = context.record(payload, Change.PROMPTS, secret=origin.is_secret)
    prompts.update(withdrawn_by=event, closed=True)
