"""What changes in play: health, scores, Limit, experience. Each change is logged."""

from sheets.actions.move import Move, Refusal, action
from sheets.actions.rolls import GONE
from sheets.games.sheet import Tracker
from sheets.models import Change, Character, Event

CHANGES = Change.CHARACTER | Change.ODDS | Change.PARTY


@action
def track(move: Move, character_id: int, key: str, step: int, to: int | None) -> None:
    """Move a tracker by `step`, so that two people's taps both count, or set it `to` a value."""
    character = move.character(character_id)
    tracker = tracker_of(move, character, key)
    value = tracker.value + step if to is None else to
    if not 0 <= value <= tracker.high:
        raise Refusal(f"{tracker.name} runs from 0 to {tracker.high}.")
    set_tracker(move, character, tracker, value)


def tracker_of(move: Move, character: Character, key: str) -> Tracker:
    tracker = next((t for t in move.game.trackers(character) if t.key == key), None)
    if tracker is None:
        raise Refusal(GONE)
    return tracker


def set_tracker(move: Move, character: Character, tracker: Tracker, value: int) -> Event:
    before = tracker.value
    if value == before:
        return move.touch(Change.NOTHING, character)
    tracker.store(value)
    subject = f"{character.name}’s {tracker.name} from {before} to {value}"
    return move.announce("changed", subject, CHANGES, character)
