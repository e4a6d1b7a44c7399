"""The GM asks for a roll, and anyone answers a prompt to roll."""

from collections.abc import Collection
from dataclasses import asdict

from sheets import access, limits
from sheets.actions.attacks import offer_harm
from sheets.actions.context import ActionContext, action
from sheets.actions.party import sitting_out
from sheets.actions.prompts import open_prompt
from sheets.actions.refusals import Full, Refusal
from sheets.actions.rolls import RollOptions, make_roll
from sheets.games.requests import RollRequest
from sheets.models import Change, Event, Prompt, Visibility


@action
def ask_for_roll(
    context: ActionContext, request: RollRequest, character_ids: Collection[int]
) -> None:
    """Ask the chosen characters, or with none chosen those of the party who are in play."""
    access.require_gm(context.seat)
    everyone = context.game.characters(context.table.pk)
    if character_ids:
        asked = list(everyone.filter(pk__in=character_ids))
    else:
        asked = list(everyone.filter(is_npc=False).exclude(pk__in=sitting_out(context.table)))
    if not asked:
        raise Refusal("There is nobody to ask yet.")
    waiting = Prompt.objects.filter(table=context.table, closed=False).count()
    Full.check(waiting + len(asked), limits.PROMPTS, "requests at once. Put some away")
    _put_away_finished_requests(context)
    names = ", ".join(character.name for character in asked) if character_ids else "everyone"
    secret = request.visibility != Visibility.EVERYONE or any(c.hidden for c in asked)
    event = context.announce(f"asked {names} to roll", request.skill, Change.PROMPTS, secret=secret)
    Prompt.objects.bulk_create(
        Prompt(
            table=context.table,
            kind=Prompt.Kind.REQUEST,
            origin=event,
            character_id=character.pk,
            details=asdict(request),
        )
        for character in asked
    )


def _put_away_finished_requests(context: ActionContext) -> None:
    """Their answers stay in the log, and would otherwise pile up on the GM's screen."""
    showing = Prompt.objects.filter(table=context.table, kind=Prompt.Kind.REQUEST, closed=False)
    unfinished = {prompt.origin_id for prompt in showing if _can_be_answered(context, prompt)}
    showing.exclude(origin__in=unfinished).update(closed=True)


def _can_be_answered(context: ActionContext, prompt: Prompt) -> bool:
    if prompt.answer_id or prompt.kind != Prompt.Kind.REQUEST:
        return not prompt.answer_id
    character = context.game.character(context.table.pk, prompt.character_id or 0)
    if character is None:
        return False
    return not RollRequest(**prompt.details).attempt(context.situation(character)).rollable.barred


@action
def answer_with_roll(context: ActionContext, prompt_id: int, wished: RollOptions) -> None:
    """Whoever answers a request may make it more secret than was asked, but never less."""
    prompt = open_prompt(context, prompt_id, Prompt.Kind.REQUEST, Prompt.Kind.DEFENCE)
    situation = context.situation(context.character(prompt.character_id or 0))
    request = RollRequest(**prompt.details)
    attempt = request.attempt(situation)
    options = RollOptions(Visibility(request.visibility), wished.faces, situation.character.seat_id)
    if prompt.kind == Prompt.Kind.REQUEST and wished.visibility.hides_more(options.visibility):
        options = wished
    prompt.answer = make_roll(context, situation, attempt, options, Change.PROMPTS)
    prompt.closed = prompt.kind == Prompt.Kind.DEFENCE
    prompt.save(update_fields=["answer", "closed"])
    if prompt.kind == Prompt.Kind.DEFENCE:
        harm = context.game.combat.after_defence(prompt.answer.succeeded)
        offer_harm(context, prompt.answer, harm, prompt.origin.character_id, situation.character)


@action
def put_away(context: ActionContext, origin_number: int) -> None:
    """Withdraw or cancel what an event asked for, or clear away its answers."""
    access.require_gm(context.seat)
    prompts = Prompt.objects.filter(table=context.table, origin__number=origin_number, closed=False)
    waiting = next((prompt for prompt in prompts if _can_be_answered(context, prompt)), None)
    if waiting is None:
        context.touch(Change.PROMPTS)
    else:
        origin: Event = waiting.origin
        asked = waiting.kind == Prompt.Kind.REQUEST
        deed = "withdrew the request for" if asked else "cancelled what followed from"
        subject = waiting.details["skill"] if asked else origin.title
        context.announce(deed, subject, Change.PROMPTS, secret=origin.is_secret)
        prompts.update(answer=None)  # So that voiding an answer does not ask again.
    prompts.update(closed=True)
