"""Voiding and undoing: leaving the table as if an entry had never happened.

An entry and all that followed from it are marked as undone. Whatever depends on the entries that
stand is then worked out again, so no kind of entry needs an inverse of its own.
"""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass
from operator import attrgetter

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from sheets import access, limits
from sheets.actions.adjustments import replay
from sheets.actions.clocks import settle_clocks
from sheets.actions.contests import contest_of
from sheets.actions.context import ActionContext, action
from sheets.actions.growth import release
from sheets.actions.refusals import Blocked, Refusal
from sheets.actions.rolls import give_back
from sheets.actions.scenes import settle_scenes
from sheets.actions.settling import settle_complications, settle_prompts
from sheets.actions.turns import pass_over_the_absent, return_turn, take_back_places
from sheets.events import silent
from sheets.events.codec import of_kind, payload_of
from sheets.events.corrections import Correction, corrections_of
from sheets.events.fights import Initiative
from sheets.events.growth import Grew
from sheets.events.kinds import Undoable, Undone
from sheets.events.rolls import Roll
from sheets.models import Change, Character, Complication, Event, Prompt, batch
from sheets.models.character import load

ANYTHING = (
    Change.CHARACTER
    | Change.ODDS
    | Change.CHIPS
    | Change.PARTY
    | Change.COMPLICATIONS
    | Change.PROMPTS
    | Change.FIGHT
    | Change.CLOCKS
    | Change.SCENES
    | Change.HANDOUTS
)
FOLLOWED = "Something has followed from that roll, so only the GM can undo it."


@dataclass
class TakesMore(Exception):
    """A correction would take other entries with it, and the person has not agreed to those."""

    entries: list[Event]


@action
def undo(context: ActionContext, number: int, also: Collection[int]) -> None:
    """Take back an entry. `also` has the numbers of the entries that are agreed to go with it."""
    event = context.event(number)
    payload = payload_of(event)
    if not context.seat.is_gm:
        _require_mis_tap(context, event)
    is_offered = {Correction.VOID, Correction.UNDO} & set(corrections_of(event))
    if not (is_offered and isinstance(payload, Roll | Undoable)):
        raise Refusal("That cannot be undone, or already has been.")
    if isinstance(payload, Initiative) and not context.table.combatants.filter(roll=event).exists():
        raise Refusal("That initiative is no longer in use.")
    if isinstance(payload, Grew):
        release(event, payload.gain)
    undone = Undone(payload.blind if isinstance(payload, Roll) else payload)
    context.record_about(event, undone, ANYTHING)
    take_back(context, [event, *agreed_followers(context, event, also)])


def require_changeable(context: ActionContext, event: Event) -> None:
    if not access.may_change_roll(context.seat, event):
        whose = "your own latest roll" if context.table.amending else "rolls when the GM allows it"
        raise PermissionDenied(f"You can change only {whose}.")


def _require_mis_tap(context: ActionContext, event: Event) -> None:
    """A player can take back a roll that they tapped themselves, until something follows."""
    roll = payload_of(event)
    if not isinstance(roll, Roll) or event.seat_id != context.seat.pk:
        raise PermissionDenied("Only the GM can do that.")
    require_changeable(context, event)
    if reason := why_not_take_back(event, roll):
        raise Refusal(reason)


def why_not_take_back(event: Event, roll: Roll) -> str:
    """What has followed from a roll and keeps its player from taking it back, if anything."""
    if roll.damage:
        return "Its damage has landed, so only the GM can void it."
    moved_a_clock = event.adjustments.filter(clock__secret=False, amount__gt=0).exists()
    return FOLLOWED if moved_a_clock or consequences_of(event) or followers_of(event) else ""


def agreed_followers(context: ActionContext, event: Event, also: Collection[int]) -> list[Event]:
    """What followed from an entry, once a GM has agreed to lose it. The stream draws each again."""
    followers = followers_of(event)
    if followers and not context.seat.is_gm:
        raise Refusal(FOLLOWED)
    if any(follower.number not in also for follower in followers):
        raise TakesMore(followers)
    context.redraw(*followers)
    return followers


def followers_of(event: Event) -> list[Event]:
    """The entries that stand and answered what this one asked, and those that answered them."""
    return _descendants([event], lambda asking: Event.objects.filter(answered__origin__in=asking))


def consequences_of(*events: Event) -> list[Event]:
    """What the rules made of entries, unasked. A contest's result follows from both its rolls."""

    def made_by(parents: list[Event]) -> QuerySet[Event]:
        causes = {cause.number for one in parents for cause in (one, contest_of(one)) if cause}
        return Event.objects.filter(table_id=events[0].table_id, cause__in=causes)

    return _descendants(list(events), made_by) if events else []


def _descendants(
    events: list[Event], children: Callable[[list[Event]], QuerySet[Event]]
) -> list[Event]:
    """Those that stand, oldest first. Each generation takes one query."""
    found, generation = set(events), events
    while generation := [e for e in children(generation).filter(undone=False) if e not in found]:
        found.update(generation)
    return sorted(found - set(events), key=attrgetter("number"))


def take_back(context: ActionContext, events: list[Event]) -> None:
    consequences = consequences_of(*events)
    context.redraw(*consequences)
    events = [*events, *consequences]
    Event.objects.filter(pk__in=[event.pk for event in events]).update(undone=True)
    Prompt.objects.filter(answer__in=events).update(answer=None, put_away=False)
    replay(context.game, events)
    _return_spent(context, events)
    return_turn(context, events)
    take_back_places(context, events)
    pass_over_the_absent(context)
    settle_clocks(context)
    settle_scenes(context, events)
    _check_room(settle_complications(context), limits.COMPLICATIONS, "complications")
    _check_room(settle_prompts(context), limits.PROMPTS, "requests")


def _check_room(things: list[Complication] | list[Prompt], most: int, noun: str) -> None:
    if len(things) > most:
        raise Blocked(f"That would bring the table past {most} {noun}", things[-1].origin)


@batch.batched()
def _return_spent(context: ActionContext, events: list[Event]) -> None:
    """Give back the chips and the one-roll complications that went into some entries."""
    rolls = {e: roll for e in events if isinstance(roll := payload_of(e), Roll) and e.character_id}
    rolls = {e: roll for e, roll in rolls.items() if roll.spent.chips or roll.spent.complications}
    if not rolls:
        return
    rollers = context.game.tracked({event.character_id or 0 for event in rolls})
    load(rollers.values(), *context.game.boosted_by)
    taps, spent = defaultdict(list), defaultdict[Character, list[int]](list)
    chip_taps = context.table.events.filter(of_kind(silent.ChipSet, silent.ChipsReset))
    first = min(event.number for event in rolls)
    for tap in chip_taps.filter(character__in=list(rollers), number__gt=first):
        taps[tap.character_id].append(tap)
    for event, roll in rolls.items():
        character = rollers[event.character_id or 0]
        since = [tap for tap in taps[character.pk] if tap.number > event.number]
        _return_chips(context, character, roll, since)
        spent[character] += roll.spent.complications
    give_back(context.game, spent)


def _return_chips(
    context: ActionContext, character: Character, roll: Roll, taps: list[Event]
) -> None:
    """A chip that one of `taps` has set since stands, and keeps the rest of its family disarmed."""
    added = roll.amendment.chips_added if roll.amendment else {}
    chips = context.game.chips(character)
    for chip in (chip for chip in chips if chip.key in roll.spent.chips):
        later = {payload_of(tap) for tap in taps if tap.number > added.get(chip.key, 0)}
        since = [c for c in chips if c.key in character.armed or silent.ChipSet(c.key) in later]
        if silent.ChipsReset() not in later and not any(map(chip.displaces, since)):
            character.armed[chip.key] = asdict(roll.spent.chips[chip.key])
            batch.change(character, "armed")
