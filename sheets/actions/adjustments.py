"""Changing values so that any one change can later be taken out of their history."""

from collections.abc import Callable, Collection, Iterator
from itertools import groupby
from operator import attrgetter

from sheets.actions.refusals import Blocked
from sheets.games.growth import asset_settings
from sheets.games.registry import AnyGame
from sheets.games.sheet import FLAGS, Setting, Tracker, boxes_of, flag
from sheets.models import Adjustment, Character, Clock, Event, batch


def adjust(
    event: Event, owner: Character | Clock, tracker: Tracker, amount: int, is_step: bool
) -> None:
    """Move a tracker by `amount`, or set it to that, as an effect of `event`."""
    change = Adjustment(
        event=event,
        character_id=owner.pk if isinstance(owner, Character) else None,
        clock_id=owner.pk if isinstance(owner, Clock) else None,
        key=tracker.key,
        before=tracker.value,
        amount=amount,
        is_step=is_step,
        high=tracker.high,
    )
    _keep(event, change)
    tracker.store(tracker.after(amount, is_step))


def choose(event: Event, character: Character, setting: Setting, value: int) -> None:
    """Give a setting a value. One that it already has is noted too: it outlasts earlier ones."""
    change = Adjustment(
        event=event,
        character_id=character.pk,
        key=setting.key,
        before=setting.value,
        amount=value,
        is_step=False,
    )
    _keep(event, change)
    setting.store(value)


def _keep(event: Event, change: Adjustment) -> None:
    event.table.add_to_log()
    batch.add(change)


def show(event: Event, character: Character) -> None:
    """Bring a character on stage and into view."""
    for name in FLAGS:
        choose(event, character, flag(character, name), False)


def absences(npc: Character) -> list[Setting]:
    """What fighting in the open ends. It keeps the NPC on stage even if its scene is undone."""
    return [flag(npc, "hidden"), flag(npc, "off_stage")]


@batch.batched()
def replay(game: AnyGame, undone: Collection[Event]) -> None:
    """Work out again every value that some entries changed, from the changes that stand."""
    for clock in Clock.objects.filter(adjustments__event__in=undone).distinct():
        _replay_tracker(boxes_of(clock), list(clock.adjustments.select_related("event")))
    on_sheets = Adjustment.objects.filter(event__in=undone, clock=None)
    changed = set(on_sheets.values_list("character_id", "key"))
    characters = game.tracked({character_id for character_id, _ in changed})
    for character, key, history in _histories(characters):
        if (character.pk, key) not in changed:
            continue
        values: list[Tracker | Setting] = [*game.trackers(character), *game.settings(character)]
        if all(value.key != key for value in values):
            values += asset_settings(game, character)
        match next(value for value in values if value.key == key):
            case Tracker() as tracker:
                _replay_tracker(tracker, history)
            case Setting() as setting:
                chosen = [change.amount for change in history if _stands(change)]
                setting.store(chosen[-1] if chosen else history[0].before)


def _replay_tracker(tracker: Tracker, history: list[Adjustment]) -> None:
    *_, (_, final) = _course(tracker, history)
    tracker.store(final)


def revise(game: AnyGame, event: Event, amount: int) -> None:
    """Change the size of an entry's one step, if it has one."""
    if event.adjustments.filter(is_step=True).update(amount=amount):
        replay(game, [event])


def fells(game: AnyGame, event: Event) -> bool:
    """Whether an entry's one step felled its character."""
    step = event.adjustments.get(is_step=True)
    character = game.model._default_manager.get(pk=step.character_id)
    tracker = next(tracker for tracker in game.trackers(character) if tracker.key == step.key)
    history = next(h for _, key, h in _histories({character.pk: character}) if key == step.key)
    before = history[0].before
    for change, value in _course(tracker, history):
        if change == step:
            return tracker.fells(value, step.high or 0) and not tracker.fells(
                before, step.high or 0
            )
        before = value
    return False


def last_fallen(game: AnyGame, characters: dict[int, Character]) -> dict[int, int]:
    """For each character who has fallen, the number of the last entry to find or leave them so."""
    numbers: dict[int, int] = {}
    for character, key, history in _histories(characters):
        for tracker in game.trackers(character):
            if tracker.key == key and tracker.harm_sign:
                number = _last_at_its_end(tracker, history)
                numbers[character.pk] = max(number, numbers.get(character.pk, 0))
    return numbers


def fallen_by(game: AnyGame, character_ids: Collection[int]) -> Callable[[int, int], bool]:
    """Tells whether the changes that stand, up to an entry, left one of some characters fallen."""
    characters = game.tracked(character_ids)
    histories: dict[int, dict[str, list[Adjustment]]] = {pk: {} for pk in characters}
    for character, key, history in _histories(characters):
        histories[character.pk][key] = history
    return lambda pk, number: _was_fallen(game, characters[pk], histories[pk], number)


def _was_fallen(
    game: AnyGame, character: Character, histories: dict[str, list[Adjustment]], number: int
) -> bool:
    def had_felled(tracker: Tracker) -> bool:
        if not (history := histories.get(tracker.key)):
            return tracker.fells(tracker.value, tracker.high)
        state = history[0].before, history[0].high or 0
        for change, value in _course(tracker, history):
            if change and (change.event is None or change.event.number <= number):
                state = value, change.high or 0
        return tracker.fells(*state)

    return any(had_felled(tracker) for tracker in game.trackers(character) if tracker.harm_sign)


def movements(character: Character, tracker: Tracker) -> tuple[int, list[tuple[Event | None, int]]]:
    """A tracker's first value, and its value after each change that stands."""
    changes = Adjustment.objects.filter(character=character, key=tracker.key)
    if not (history := list(changes.select_related("event"))):
        return tracker.value, []
    course = _course(tracker, history)
    return history[0].before, [(change.event, value) for change, value in course if change]


def _last_at_its_end(tracker: Tracker, history: list[Adjustment]) -> int:
    number, was_down = 0, False
    for change, value in _course(tracker, history):
        if change:
            is_fallen = tracker.fells(value, change.high or 0)
            if change.event and (was_down or is_fallen):
                number = change.event.number
            was_down = is_fallen
    return number


def _histories(
    characters: dict[int, Character],
) -> Iterator[tuple[Character, str, list[Adjustment]]]:
    changes = Adjustment.objects.filter(character_id__in=characters).select_related("event")
    in_order = changes.defer("event__details").order_by("character_id", "key", "id")
    for (character_id, key), history in groupby(in_order, attrgetter("character_id", "key")):
        yield characters[character_id], key, list(history)


def _stands(change: Adjustment) -> bool:
    return change.event is None or not change.event.undone


def _course(tracker: Tracker, history: list[Adjustment]) -> Iterator[tuple[Adjustment | None, int]]:
    """The value after each change that stands, and last its value on the sheet as it is now."""
    value, high = history[0].before, history[0].high or 0
    for change in history:
        value, high = tracker.resized(value, high, change.high or 0), change.high or 0
        if _stands(change):
            value = value + change.amount if change.is_step else change.amount
            if value < 0 and tracker.is_currency and change.event:
                raise Blocked(f"That {tracker.name} has been spent", change.event)
            value = max(0, min(high, value))
            yield change, value
    yield None, tracker.resized(value, high, tracker.high)
