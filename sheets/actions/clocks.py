"""Clocks: rows of boxes that the GM or the players' rolls fill. They are a house rule."""

from sheets import access, limits
from sheets.actions.adjustments import adjust
from sheets.actions.context import ActionContext, action
from sheets.actions.refusals import Full, Refusal
from sheets.events.codec import of_kind, read_as
from sheets.events.house import ClockFilled, ClockRemoved, ClockRevealed, ClockStarted, ClockStepped
from sheets.events.prompts import Request
from sheets.games.sheet import boxes_of
from sheets.models import Change, Clock, Event, Prompt, Visibility, batch


def running_clock(context: ActionContext, clock_id: int) -> Clock:
    return context.gms_own(
        context.table.clocks.filter(pk=clock_id, removed=False), "That clock has been removed."
    )


@action
def start_clock(context: ActionContext, clock: Clock) -> None:
    access.require_gm(context.seat)
    set_running(context, clock)


@batch.batched()
def set_running(context: ActionContext, *clocks: Clock) -> None:
    running = context.table.clocks.filter(removed=False).count()
    Full.check(running + len(clocks), limits.CLOCKS, "clocks at once")
    for clock in clocks:
        clock.table = context.table
        batch.add(clock)
        started = ClockStarted(clock.name, clock.size)
        context.record(started, Change.CLOCKS, secret=clock.secret, cause=clock.origin)


@action
def step_clock(context: ActionContext, clock_id: int, step: int) -> None:
    clock = running_clock(context, clock_id)
    if not 0 <= clock.filled + step <= clock.size:
        raise Refusal(f"That clock is already {'full' if step > 0 else 'empty'}.")
    stepped = ClockStepped(clock.name, clock.filled + step, clock.size)
    advance(context, context.record(stepped, Change.CLOCKS, secret=clock.secret), clock, step)


def advance(context: ActionContext, event: Event, clock: Clock, step: int) -> None:
    """Move a clock as an effect of an event."""
    adjust(event, clock, boxes_of(clock), step, is_step=True)
    _announce(context, clock)


def settle_clocks(context: ActionContext) -> None:
    """After a correction, strike out the news of a clock that never filled after all."""
    context.table.clocks.filter(ended_by__undone=True).update(removed=False, ended_by=None)
    context.table.clocks.filter(origin__undone=True).update(removed=True)
    running = context.table.clocks.filter(removed=False).select_related("announcement")
    Full.check(len(running), limits.CLOCKS, "clocks at once")
    for clock in running:
        if (news := clock.announcement) and not clock.is_full:
            news.undone = True
            news.save(update_fields=["undone"])
            context.redraw(news)
        _announce(context, clock)


def _announce(context: ActionContext, clock: Clock) -> None:
    if clock.is_full != bool(clock.announcement_id):
        filled = ClockFilled(clock.name)
        clock.announcement = (
            context.record(filled, Change.CLOCKS, secret=clock.secret) if clock.is_full else None
        )
        clock.save(update_fields=["announcement"])


@action
def reveal_clock(context: ActionContext, clock_id: int) -> None:
    clock = running_clock(context, clock_id)
    if not clock.secret:
        raise Refusal("That clock is already in the open.")
    waiting = Prompt.objects.filter(
        of_kind(Request), table=context.table, closed=False, answer=None
    )
    requests = (read_as(Request, prompt) for prompt in waiting)
    if any(r.clock_id == clock.pk and r.visibility != Visibility.EVERYONE for r in requests):
        raise Refusal(
            "It would give away the secret rolls that it waits for. Withdraw those first."
        )
    clock.secret = False
    clock.save(update_fields=["secret"])
    revealed = ClockRevealed(clock.name, clock.filled, clock.size)
    context.record(revealed, Change.CLOCKS | Change.PROMPTS)


@action
def remove_clock(context: ActionContext, clock_id: int) -> None:
    clock = running_clock(context, clock_id)
    clock.removed = True
    clock.save(update_fields=["removed"])
    context.record(ClockRemoved(clock.name), Change.CLOCKS | Change.PROMPTS, secret=clock.secret)
