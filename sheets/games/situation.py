"""A character together with everything that bears on their next roll."""

from collections.abc import Iterable
from dataclasses import replace

from django.utils.functional import cached_property

from engine.caching import bounded_cache
from engine.names import isolated, name_key, name_meant
from sheets.events.rolls import AnyPlan
from sheets.games.registry import AnyGame
from sheets.games.sheet import Attempt, Chip, Modifier, Odds, Rating, Rollable, folded
from sheets.models import Character, Complication, Effect


def modifier_of(complication: Complication, character_id: int = 0) -> Modifier:
    return Modifier(
        complication.name,
        Effect(complication.effect),
        complication.weight,
        folded(complication.hits("skills", character_id)),
        folded(complication.hits("ratings", character_id)),
        f"complication:{complication.pk}",
    )


@bounded_cache(megabytes=4)
def _as_on_sheet(keys: frozenset[str], on_sheet: tuple[str, ...]) -> frozenset[str]:
    return frozenset(name_key(name_meant(key, on_sheet) or key) for key in keys)


def applying(modifiers: Iterable[Modifier], rollable: Rollable) -> list[Modifier]:
    return [modifier for modifier in modifiers if modifier.applies_to(rollable)]


class Situation:
    def __init__(
        self, game: AnyGame, character: Character, complications: Iterable[Complication]
    ) -> None:
        self.game = game
        self.character = character
        self.complications = [
            (c, self.modifier_of(c))
            for c in complications
            if c.awaits(character.pk) and not character.off_stage
        ]

    def modifier_of(self, complication: Complication) -> Modifier:
        """A complication, with its skills and ratings as this sheet spells them."""
        modifier = modifier_of(complication, self.character.pk)
        if not modifier.is_narrow:
            return modifier
        return replace(
            modifier,
            skills=_as_on_sheet(modifier.skills, tuple(self.by_name)),
            ratings=_as_on_sheet(modifier.ratings, tuple(r.name for r in self.ratings)),
        )

    @cached_property
    def ratings(self) -> tuple[Rating, ...]:
        return self.game.ratings(self.character)

    @cached_property
    def shown_ratings(self) -> tuple[Rating, ...]:
        """A quick NPC rolls everything alike, so its sheet has one button."""
        if self.character.flat_rating is None:
            return self.ratings
        plain = self.game.plain_roll(self.rollables)
        return tuple(replace(r, rollables=(plain,)) for r in self.ratings if plain in r.rollables)

    @cached_property
    def rollables(self) -> dict[str, Rollable]:
        return {rollable.key: rollable for rating in self.ratings for rollable in rating.rollables}

    @cached_property
    def by_name(self) -> dict[str, Rollable]:
        return {rollable.name: rollable for rollable in self.rollables.values()}

    @cached_property
    def chips(self) -> tuple[Chip, ...]:
        return self.game.chips(self.character)

    @cached_property
    def armed(self) -> dict[Chip, Modifier | None]:
        armed = self.character.armed
        if not armed:
            return {}
        return {
            chip: armed_modifier(chip, **armed[chip.key])
            for chip in self.chips
            if chip.key in armed
        }

    @cached_property
    def modifiers(self) -> tuple[Modifier, ...]:
        return (
            *(modifier for _, modifier in self.complications),
            *filter(None, self.armed.values()),
            *self.game.standing_modifiers(self.character),
        )

    @cached_property
    def nameless_modifiers(self) -> tuple[Modifier, ...]:
        return tuple(Modifier("", m.effect, m.amount, m.skills, m.ratings) for m in self.modifiers)

    def plan(self, attempt: Attempt, in_combat: bool = False) -> AnyPlan:
        modifiers = applying((*self.modifiers, *attempt.extra), attempt.rollable)
        in_combat = in_combat or attempt.in_combat
        return attempt.fixed or self.game.plan(attempt.rollable, modifiers, in_combat)

    def odds(self, attempt: Attempt) -> Odds:
        return self.game.odds(self.plan(attempt))

    def chips_spent_by(self, rollable: Rollable) -> list[str]:
        return [
            chip.key
            for chip, modifier in self.armed.items()
            if (modifier.applies_to(rollable) if modifier else chip.key == rollable.rating.name)
        ]

    def complications_spent_by(self, rollable: Rollable) -> list[Complication]:
        return [c for c, m in self.complications if c.next_roll_only and m.applies_to(rollable)]


def armed_modifier(chip: Chip, amount: int, by: str) -> Modifier | None:
    if chip.effect is None:
        return None
    name = f"{isolated(by)}’s {chip.name}" if chip.spoken else chip.name
    return Modifier(name, chip.effect, chip.worth(amount), chip.skills, source=chip.source)
