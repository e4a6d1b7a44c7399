"""What one more complication would do to everyone's odds."""

from collections import defaultdict
from dataclasses import dataclass, replace

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from engine.names import in_a_list
from sheets.games.sheet import Attempt, Odds
from sheets.games.situation import Situation, applying
from sheets.models import Complication
from sheets.screens.state import TableState

MOST_SHOWN = 12
"""Of different sheets. The preview is drawn again at each pause in typing."""
NamesByShift = dict[tuple[Odds, Odds, tuple[str, ...]], list[str]]


@dataclass(frozen=True)
class Shift:
    """Rolls whose odds a complication would move in the same way."""

    names: str
    before: Odds
    after: Odds
    limits: tuple[str, ...]


def shifts_from(complication: Complication, state: TableState) -> SafeString:
    """Characters whose sheets are alike, as a band's are, share a table. Players' come first."""
    alike: dict[object, list[Situation]] = defaultdict(list)
    for situation in sorted(state.situations(), key=lambda s: s.character.is_npc):
        if complication.awaits(situation.character.pk):
            modifier = replace(situation.modifier_of(complication), name="")
            alike[situation.ratings, situation.nameless_modifiers, modifier].append(situation)
    groups = list(alike.values())
    context = {
        "affected": [
            (in_a_list(s.character.name for s in group), _shifts(group[0], complication))
            for group in groups[:MOST_SHOWN]
        ],
        "more": sum(map(len, groups[MOST_SHOWN:])),
    }
    return render_to_string("gm/shifts.html", context)


def _shifts(situation: Situation, complication: Complication) -> list[Shift]:
    game, modifier = situation.game, situation.modifier_of(complication)
    alike: NamesByShift = defaultdict(list)
    for rating in situation.ratings:
        in_rating = defaultdict(list)
        for rollable in rating.rollables:
            if modifier.applies_to(rollable) and not rollable.barred:
                bearing = tuple(applying(situation.modifiers, rollable))
                in_rating[bearing if game.shares_odds else rollable].append(rollable)
        moved: NamesByShift = defaultdict(list)
        for first, *others in in_rating.values():
            after = situation.plan(Attempt(first, (modifier,)))
            key = (situation.odds(Attempt(first)).bare(), game.odds(after).bare(), after.limits)
            moved[key] += [rollable.name for rollable in (first, *others)]
        for key, names in moved.items():
            alike[key] += [rating.name] if len(names) == len(rating.rollables) > 1 else names
    shifts = [Shift(in_a_list(names), *key) for key, names in alike.items()]
    return sorted(shifts, key=lambda shift: -shift.before.chance)
