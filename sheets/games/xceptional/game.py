from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import ValidationError

from engine.plan import Term, written
from engine.xceptional import house
from engine.xceptional.creation import departures
from engine.xceptional.heroes import ABILITIES, COMBAT_RANKS, can_use
from engine.xceptional.ranks import MAX_SCORE, MAX_SHIFT, Rank
from engine.xceptional.roll import TargetPlan
from sheets.games.game import Game
from sheets.games.parts import refuse_repeats, require_each_once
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
    Tracker,
    experience,
)
from sheets.games.xceptional.combat import XceptionalCombat
from sheets.games.xceptional.creation import NewHero
from sheets.games.xceptional.npcs import QuickHero
from sheets.games.xceptional.odds_page import ODDS_PAGE
from sheets.games.xceptional.parts import BASICS, PARTS
from sheets.models import AbilityScore, Effect, Entry, Hero, Skill, kept, listed

CHIPS = (
    Chip("up", "Shift up", Effect.ADVANTAGE, family="shift", spoken=True, place=Place.FIRST),
    Chip("down", "Shift down", Effect.COMPLICATION, family="shift", spoken=True, place=Place.FIRST),
    *(Chip(name, f"With {name}", None, family="ability") for name in ABILITIES),
)


class Xceptional(Game[Hero, TargetPlan]):
    slug = "xceptional"
    title = "Xceptional"
    pitch = "Superheroes. Multiply two dice and roll low."
    a_character = "an Xceptional hero"
    example = Example("Mother Rivet", Rollable("", "Strike", Term("Rage", 4), 3), "Smoke", (2, 3))
    model = Hero

    skill_word = "skills"
    rating_word = "abilities"
    weights = {Effect.COMPLICATION: MAX_SHIFT, Effect.ADVANTAGE: MAX_SHIFT}
    suggestions = (
        "Thick smoke", "Darkness", "Bystanders", "Falling debris", "No time", "Sirens",
        "Bad footing", "Long range", "Blinding light", "Exhaustion",
    )  # fmt: skip

    basics = BASICS
    parts = PARTS
    rolled_from = (AbilityScore, Skill)
    tracked_in = (AbilityScore,)
    has_unskilled = True
    tray_title = "Powers"
    price_source = "Xceptional’s prices were not found, so type the one that your game uses."
    combat = XceptionalCombat()
    npc_form = QuickHero
    creation_form = NewHero
    odds_page = ODDS_PAGE

    def describe(self, character: Hero) -> str:
        if character.flat_rating is not None:
            return f"Score {listed(character.scores)[0].full}, {Rank(character.flat_rating).label}"
        return f"Level {character.level} {character.hero_class}"

    def condition(self, character: Hero) -> str:
        if self.combat.is_fallen(character):
            return self.combat.fallen
        hurt = [score.name for score in listed(character.scores) if score.current < score.full]
        return f"{' and '.join(hurt)} hurt" if hurt else "unhurt"

    def gauges(self, character: Hero) -> tuple[Gauge, ...]:
        return tuple(Gauge(s.name, s.current, s.full) for s in listed(character.scores))

    def trackers(self, character: Hero) -> tuple[Tracker, ...]:
        scores = (
            Tracker(s.name, s.name, s, "current", s.full, harm_sign=-1)
            for s in listed(character.scores)
        )
        return (*scores, experience(character))

    def ratings(self, character: Hero) -> tuple[Rating, ...]:
        scores = {score.name: score for score in listed(character.scores)}
        skills = kept(character.skills)
        borrowed = next((scores[name] for name in character.armed if name in scores), None)
        unconscious = "Unconscious" if self.combat.is_fallen(character) else ""

        def rating(score: AbilityScore) -> Rating:
            used = borrowed or score
            rollables = [
                Rollable(
                    str(skill.pk),
                    skill.name,
                    Term(used.name, used.current),
                    skill.rank,
                    unconscious or ("" if can_use(skill.name, skill.rank) else "Needs a rank"),
                    Term(score.name, score.current),
                )
                for skill in skills
                if skill.ability == score.name
            ]
            own = Term(score.name, score.current)
            rank = character.flat_rating or 0
            name = f"{'Any skill of' if rank else 'Unskilled'} {score.name}"
            rollables.append(Rollable(score.name, name, own, rank, unconscious))
            return Rating(score.name, score.current, score.full, MAX_SCORE, tuple(rollables))

        return tuple(rating(score) for score in scores.values())

    def plain_roll(self, rollables: Mapping[str, Rollable]) -> Rollable:
        return max((rollables[name] for name in ABILITIES), key=lambda r: r.rating.amount)

    def chips(self, character: Hero) -> tuple[Chip, ...]:
        return CHIPS

    def powers(self, character: Hero) -> list[Power]:
        return [
            *(Power(f"own-{x.pk}", "Xceptions", x.name, x.text) for x in kept(character.xceptions)),
            *(
                Power(name, "Roll a skill with another ability", f"With {name}")
                for name in ABILITIES
            ),
        ]

    def plan(
        self, rollable: Rollable, modifiers: Sequence[Modifier], in_combat: bool = False
    ) -> TargetPlan:
        shifts = tuple(Term(m.name, m.amount * m.effect.sign) for m in modifiers)
        return TargetPlan(rollable.rating, Rank(rollable.rank), shifts)

    def odds(self, plan: TargetPlan) -> Odds:
        target = written(plan.target)
        on_the_sheet = plan.rank.label if plan.rank else ""
        note = f"as {plan.shifted_rank.label}" if plan.rank_shift else on_the_sheet
        return Odds(f"≤ {target}", f"target {target}", plan.chance, note=note)

    def plain_plan(self, dice: int) -> house.PlainPlan:
        return house.PlainPlan(dice)

    strength = staticmethod(house.strength)
    strengths = staticmethod(house.strengths)
    progress = staticmethod(house.progress)

    def check(self, character: Hero, entries: Mapping[str, Sequence[Any]]) -> None:
        require_each_once((score.name for score in entries["abilities"]), ABILITIES, "abilities")
        require_each_once((rank.name for rank in entries["combat"]), COMBAT_RANKS, "combat")
        refuse_repeats((skill.name for skill in (*entries["combat"], *entries["skills"])), "skill")

    def hints(self, character: Hero, entries: Mapping[str, Sequence[Any]]) -> list[str]:
        return departures(
            character.hero_class,
            (score.full for score in entries["abilities"]),
            {skill.name: skill.rank for skill in entries["combat"]},
            (skill.rank for skill in entries["skills"]),
        )

    def settle(self, character: Hero, changed: Hero | Entry, field: str, before: Any) -> None:
        if isinstance(changed, AbilityScore) and field == "full":
            if changed.current and before - changed.current >= changed.full:
                raise ValidationError(
                    f"{changed} has lost too many points for that. Restore them on the sheet first."
                )
            changed.follow_full(before)
