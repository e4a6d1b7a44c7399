"""Planning a roll again from what went into it, with one thing changed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.names import name_key
from sheets.events.rolls import AnyPlan, Applied, ArmedChip, Basis, Spent
from sheets.games.registry import AnyGame
from sheets.games.sheet import Attempt, Chip, Modifier, Rollable
from sheets.games.situation import Situation, armed_modifier


def basis_of(situation: Situation, attempt: Attempt, in_combat: bool) -> Basis:
    """What must be kept of a roll for it to be amended, whatever happens to the sheet."""
    rollable = attempt.rollable
    own, kept = rollable.own_rating, []
    others = tuple(rating.term for rating in situation.ratings) if own else ()
    for modifier in (*situation.modifiers, *attempt.extra):
        if own and _depends_on_rating(modifier, rollable):
            kept.append(applied(modifier, modifier.ratings))
        elif modifier.applies_to(rollable):
            kept.append(applied(modifier))
    return Basis(
        rollable.name, own or rollable.rating, rollable.rank, tuple(kept), others, in_combat
    )


def _depends_on_rating(modifier: Modifier, rollable: Rollable) -> bool:
    return bool(modifier.ratings) and name_key(rollable.name) not in modifier.skills


def applied(modifier: Modifier, only_with: Iterable[str] = ()) -> Applied:
    return Applied(
        modifier.name, modifier.effect, modifier.amount, modifier.source, tuple(sorted(only_with))
    )


@dataclass(frozen=True)
class Terms:
    """A roll's basis and its chips. Each `with_` and `without` gives an amended copy."""

    basis: Basis
    chips: dict[str, ArmedChip]

    @property
    def rollable(self) -> Rollable:
        basis = self.basis
        rating = next((r for r in basis.other_ratings if r.name in self.chips), basis.rating)
        return Rollable("", basis.skill, rating, basis.rank)

    @property
    def counted(self) -> list[Applied]:
        rating = name_key(self.rollable.rating.name)
        return [m for m in self.basis.modifiers if not m.only_with or rating in m.only_with]

    def plan(self, game: AnyGame) -> AnyPlan:
        modifiers = [Modifier(m.name, m.effect, m.amount) for m in self.counted]
        plan: AnyPlan = game.plan(self.rollable, modifiers, self.basis.in_combat)
        return plan

    def spent(self, one_roll_sources: dict[str, int]) -> Spent:
        """`one_roll_sources` has the id of each complication that a roll would use up."""
        ids = (one_roll_sources.get(modifier.source) for modifier in self.counted)
        return Spent(self.chips, tuple(filter(None, ids)))

    def takes(self, chip: Chip) -> bool:
        """Whether a chip can count for this roll."""
        if chip.effect is None:
            return bool(self.basis.other_ratings) and chip.key != self.basis.rating.name
        return not chip.skills or name_key(self.basis.skill) in chip.skills

    def with_chip(self, chip: Chip, armed: ArmedChip | None, family: Iterable[Chip]) -> "Terms":
        gone = [other for other in family if chip.displaces(other)]
        chips = {key: kept for key, kept in self.chips.items() if all(key != c.key for c in gone)}
        terms = Terms(self.basis, chips | ({chip.key: armed} if armed else {}))
        for other in gone:
            terms = terms.without(other.source)
        modifier = armed and armed_modifier(chip, armed.amount, armed.by)
        return terms.with_modifier(modifier) if modifier else terms

    def with_modifier(self, modifier: Modifier) -> "Terms":
        """It counts even if it would not have. One that hits only the rating used stays with it."""
        rollable = self.rollable
        by_rating = modifier.applies_to(rollable) and _depends_on_rating(modifier, rollable)
        added = applied(modifier, modifier.ratings if by_rating else ())
        modifiers = (*self.without(modifier.source).basis.modifiers, added)
        return Terms(replace(self.basis, modifiers=modifiers), self.chips)

    def without(self, source: str) -> "Terms":
        modifiers = tuple(m for m in self.basis.modifiers if m.source != source)
        return Terms(replace(self.basis, modifiers=modifiers), self.chips)
