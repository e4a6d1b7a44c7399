"""What a character has earned and spent, from the entries that stand."""

from typing import NamedTuple

from engine.names import isolated
from sheets.access import Viewer, sight
from sheets.actions.adjustments import movements
from sheets.events.codec import payload_of
from sheets.events.growth import Grew
from sheets.events.play import ExperienceAwarded
from sheets.events.redaction import redacted
from sheets.events.wording import gained
from sheets.games.sheet import experience
from sheets.models import Character, Event


class Line(NamedTuple):
    what: str
    amount: int
    balance: int

    @property
    def earned(self) -> str:
        return str(self.amount) if self.amount > 0 else ""

    @property
    def spent(self) -> str:
        return "" if self.amount > 0 else str(-self.amount)


def ledger(character: Character, viewer: Viewer) -> list[Line]:
    """Oldest first. The amounts add up to the character's experience."""
    balance, changes = movements(character, experience(character))
    lines = [Line("Started with", balance, balance)] if balance else []
    for event, after in changes:
        if after != balance or (event and isinstance(payload_of(event), Grew)):
            lines.append(Line(_reason(event, viewer), after - balance, after))
        balance = after
    return lines


def _reason(event: Event | None, viewer: Viewer) -> str:
    shown = event and redacted(payload_of(event), sight(viewer, event))
    if event is None or shown is None:
        return "An earlier change"
    if isinstance(shown, Grew):
        return gained(shown.gain)
    verb = "Awarded" if isinstance(shown, ExperienceAwarded) else "Changed"
    return f"{verb} by {isolated(event.by)}"
