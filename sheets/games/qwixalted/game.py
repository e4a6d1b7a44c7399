from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import ValidationError

from engine.caching import bounded_cache
from engine.dice import dice_in_words
from engine.plan import Term
from engine.qwixalted import exalts, house, prices
from engine.qwixalted.creation import departures
from engine.qwixalted.roll import HELP_DICE, MAX_DIFFICULTY, MAX_STUNT, MIN_POOL, PoolPlan
from sheets import limits
from sheets.games.game import Game
from sheets.games.parts import Part, refuse_repeats, require_each_once
from sheets.games.qwixalted.combat import QwixaltedCombat, weapon_in_hand
from sheets.games.qwixalted.creation import NewExalt
from sheets.games.qwixalted.npcs import QuickExalt
from sheets.games.qwixalted.odds_page import ODDS_PAGE
from sheets.games.qwixalted.parts import BASICS, PARTS
from sheets.games.sheet import (
    Chip,
    Example,
    Gauge,
    Modifier,
    Odds,
    Place,
    Power,
    Rating,
    Rollable,
    Setting,
    Tracker,
    experience,
    folded,
)
from sheets.limits import DICE_ON_A_CHIP
from sheets.models import Bonus, Effect, Entry, Exalt, Trait, Weapon, kept, listed
from sheets.models.exalt import MAX_WOUNDS


def _up_to(most: int) -> tuple[int, ...]:
    return tuple(range(1, most + 1))


ANYTHING = "Any task"
STUNT = Chip("stunt", "Stunt", Effect.BONUS, _up_to(MAX_STUNT), place=Place.FIRST)
BONUS = Chip("bonus", "Bonus", Effect.BONUS, _up_to(DICE_ON_A_CHIP), spoken=True, place=Place.LAST)
DIFFICULTY = Chip(
    "difficulty",
    "Difficulty",
    Effect.COMPLICATION,
    _up_to(MAX_DIFFICULTY),
    spoken=True,
    place=Place.LAST,
)
PLAIN_CHIPS = tuple(
    Chip(kind.lower(), kind, Effect.BONUS, _up_to(DICE_ON_A_CHIP), place=Place.OTHER)
    for kind in exalts.BONUS_KINDS
    if kind != STUNT.name
)
GREAT_VIRTUE = "great-virtue"
SECTIONS = {"Charm": "Charms", "Spell": "Spells", "Background": "Backgrounds and Virtue"}


class Qwixalted(Game[Exalt, PoolPlan]):
    slug = "qwixalted"
    title = "Qwixalted"
    pitch = "Mythic heroes. Throw a pool and count successes."
    a_character = "a Qwixalted character"
    example = Example(
        "Oru of the Ford", Rollable("", "Melee", Term("Dawn", 6)), "Heavy rain", (6, 6, 5, 4, 2)
    )
    model = Exalt

    skill_word = "Abilities"
    rating_word = "Traits"
    weights = {Effect.COMPLICATION: MAX_DIFFICULTY, Effect.PENALTY: 10, Effect.BONUS: 10}
    suggestions = (
        "Heavy rain", "Darkness", "Long range", "Strange tongue", "Torn pages", "Crowds",
        "Bad footing", "No time", "High wind", "Exhaustion",
    )  # fmt: skip

    basics = BASICS
    parts = PARTS
    rolled_from = (Trait,)
    tracked_in = (Weapon,)
    boosted_by = (Bonus,)
    help_dice = HELP_DICE
    shares_odds = True
    tray_title = "Charms"
    price_source = (
        "The prices are suggestions, from a later Portuguese translation of Qwixalted whose "
        "edition is uncertain. Your table can use its own."
    )
    combat = QwixaltedCombat()
    npc_form = QuickExalt
    creation_form = NewExalt
    odds_page = ODDS_PAGE

    def describe(self, character: Exalt) -> str:
        if character.flat_rating is not None:
            return f"Defence {character.defence}, soak {character.soak}"
        return f"{character.caste} {character.kind}".strip()

    def condition(self, character: Exalt) -> str:
        if self.combat.is_fallen(character):
            return self.combat.fallen
        hurts = [f"{character.damage} damage"] if character.damage else []
        hurts += [f"wounds −{character.wound_penalty}"] if character.wound_penalty else []
        return ", ".join(hurts) or "unhurt"

    def gauges(self, character: Exalt) -> tuple[Gauge, ...]:
        return (Gauge("Health", character.health - character.damage, character.health),)

    def trackers(self, character: Exalt) -> tuple[Tracker, ...]:
        return (
            Tracker("damage", "Damage", character, "damage", character.health, harm_sign=1),
            Tracker(
                "wounds", "Wounds", character, "wound_penalty", MAX_WOUNDS, False, is_penalty=True
            ),
            Tracker("limit", "Limit", character, "limit", character.limit_boxes),
            experience(character),
        )

    def settings(self, character: Exalt) -> tuple[Setting, ...]:
        return (*super().settings(character), weapon_in_hand(character))

    def facts(self, character: Exalt) -> list[tuple[str, object]]:
        return [
            ("Essence", character.essence),
            ("Defence", character.physical_defence),
            ("Soak", character.soak),
            ("Great Virtue", character.virtue),
            ("Motivation", character.motivation),
        ]

    def ratings(self, character: Exalt) -> tuple[Rating, ...]:
        if (dice := character.flat_rating) is not None:
            rollables = (Rollable(a, a, Term("Dice", dice)) for a in (ANYTHING, *exalts.ABILITIES))
            return (Rating("Dice", dice, dice, dice, tuple(rollables)),)
        traits = listed(character.traits)
        return tuple(_rating(t.name, t.rating, t.favoured, tuple(t.abilities)) for t in traits)

    def plain_roll(self, rollables: Mapping[str, Rollable]) -> Rollable:
        return rollables[ANYTHING]

    def chips(self, character: Exalt) -> tuple[Chip, ...]:
        own = [
            Chip(f"own-{b.pk}", _own(b.name), Effect.BONUS, (b.dice,), folded(b.abilities))
            for b in kept(character.bonuses)
            if b.dice
        ]
        if character.virtue:
            own.append(Chip(GREAT_VIRTUE, character.virtue, Effect.BONUS))
        return (STUNT, *own, BONUS, DIFFICULTY, *PLAIN_CHIPS)

    def powers(self, character: Exalt) -> list[Power]:
        powers = [
            Power(f"own-{b.pk}", section, b.name, b.text, tuple(b.abilities))
            for kind, section in SECTIONS.items()
            for b in kept(character.bonuses)
            if b.kind == kind
        ]
        virtue = Power(GREAT_VIRTUE, SECTIONS["Background"], character.virtue, "Great Virtue")
        return [*powers, virtue] if character.virtue else powers

    def standing_modifiers(self, character: Exalt) -> tuple[Modifier, ...]:
        wounds = character.wound_penalty
        return (Modifier("Wounds", Effect.PENALTY, wounds),) if wounds else ()

    def plan(
        self, rollable: Rollable, modifiers: Sequence[Modifier], in_combat: bool = False
    ) -> PoolPlan:
        def terms(effect: Effect) -> tuple[Term, ...]:
            return tuple(Term(m.name, m.amount) for m in modifiers if m.effect is effect)

        return PoolPlan(
            rollable.rating,
            terms(Effect.BONUS),
            terms(Effect.COMPLICATION),
            terms(Effect.PENALTY),
            in_combat,
        )

    def odds(self, plan: PoolPlan) -> Odds:
        pool = dice_in_words(plan.dice)
        note = "minimum" if plan.raw_pool < MIN_POOL else "capped" if plan.capped else ""
        if plan.dice > limits.DICE_IN_A_POOL:
            # It cannot be rolled. Its chances would show as those of the largest pool that can.
            plan = self.plain_plan(limits.DICE_IN_A_POOL)
        return Odds(pool, pool, plan.chance, plan.exceptional_chance, note)

    def plain_plan(self, dice: int) -> PoolPlan:
        return PoolPlan(Term("Dice", dice))

    strength = staticmethod(house.strength)
    strengths = staticmethod(house.strengths)
    progress = staticmethod(house.progress)

    def check(self, character: Exalt, entries: Mapping[str, Sequence[Any]]) -> None:
        traits = entries["traits"]
        refuse_repeats((trait.name for trait in traits), "Trait")
        require_each_once((a for t in traits for a in t.abilities), exalts.ABILITIES, "traits")
        if sum(weapon.in_hand for weapon in entries["weapons"]) > 1:
            raise ValidationError("weapons: Only one can be in hand.")
        if character.damage > character.health:
            raise ValidationError(f"damage: The track has only {character.health} boxes.")
        if character.limit > character.limit_boxes:
            raise ValidationError(f"limit: The track has only {character.limit_boxes} boxes.")

    def hints(self, character: Exalt, entries: Mapping[str, Sequence[Any]]) -> list[str]:
        traits = entries["traits"]
        return departures(
            exalts.KINDS[character.kind],
            character.caste,
            {trait.name: trait.rating for trait in traits},
            [trait.name for trait in traits if trait.favoured],
        )

    def price(self, character: Exalt, part: Part, rating: int) -> int:
        kind = exalts.KINDS[character.kind]
        return {
            "basics": prices.of_essence(rating),
            "traits": prices.of_trait(kind, rating),
            "charms": prices.of_charm(kind),
            "spells": prices.SPELL,
            "backgrounds": prices.BACKGROUND_DOT,
        }[part.key]

    def highest(self, character: Exalt, part: Part) -> int:
        if part.key == "traits":
            return exalts.KINDS[character.kind].highest
        return super().highest(character, part)

    def settle(self, character: Exalt, changed: Exalt | Entry, field: str, before: Any) -> None:
        if isinstance(changed, Weapon) and changed.in_hand:
            changed.in_hand = not changed.removed
            _put_away_all_but(changed, character)
        elif isinstance(changed, Trait) and field == "abilities":
            changed.abilities = sorted({*before, *changed.abilities})
            _take_abilities_from_all_but(changed, character)
        elif character.damage > character.health or character.limit > character.limit_boxes:
            raise ValidationError("More boxes than that are marked. Clear them on the sheet first.")


def _own(name: str) -> str:
    """A Background called "Artifact" would otherwise have the plain chip's name."""
    return f"Own {name}" if name.title() in exalts.BONUS_KINDS else name


@bounded_cache(megabytes=2)
def _rating(name: str, rating: int, favoured: bool, abilities: tuple[str, ...]) -> Rating:
    rollables = tuple(Rollable(ability, ability, Term(name, rating)) for ability in abilities)
    return Rating(name, rating, rating, exalts.MAX_TRAIT, rollables, favoured)


def _put_away_all_but(drawn: Weapon, character: Exalt) -> None:
    for weapon in listed(character.weapons):
        if weapon != drawn and weapon.in_hand:
            weapon.in_hand = False
            weapon.save(update_fields=["in_hand"])


def _take_abilities_from_all_but(home: Trait, character: Exalt) -> None:
    for trait in listed(character.traits):
        if trait != home and set(trait.abilities) & set(home.abilities):
            trait.abilities = [name for name in trait.abilities if name not in home.abilities]
            trait.save(update_fields=["abilities"])
