"""The starting rules. They guide creation and forbid nothing.

That no score starts under 2 is published. The spreads are house rules.
"""

from collections.abc import Iterable, Mapping

from engine.xceptional.heroes import CLASSES, STYLES

LOWEST_SCORE = 2
SCORE_SPREADS = ((4, 3, 2), (3, 3, 3))
SKILL_SPREAD = (2, 1, 1)


def starting_combat_ranks(hero_class: str) -> dict[str, int]:
    """The class's attack at 3 and its defence at 2, and the other defences at 1."""
    ranks = {}
    for style in STYLES:
        excels = style.hero_class == hero_class
        ranks[style.attack], ranks[style.answer] = (3, 2) if excels else (0, 1)
    return ranks


def departures(
    hero_class: str, scores: Iterable[int], combat: Mapping[str, int], skills: Iterable[int]
) -> list[str]:
    """How a sheet differs from a starting hero's, a sentence for each way."""
    found = []
    spread = tuple(sorted(scores, reverse=True))
    if min(spread) < LOWEST_SCORE:
        found.append(f"Heroes start with no score under {LOWEST_SCORE}.")
    if spread not in SCORE_SPREADS:
        found.append("Sixfold suggests scores of 3/3/3, or 4/3/2 in any order.")
    if combat != starting_combat_ranks(hero_class):
        style = CLASSES[hero_class]
        found.append(
            f"Sixfold suggests that a {hero_class} start with {style.attack} 3, {style.answer} 2, "
            "the other defences at 1 and the other attacks Unskilled."
        )
    if tuple(sorted(skills, reverse=True)) != SKILL_SPREAD:
        found.append("Sixfold suggests three skills, at 2/1/1.")
    return found
