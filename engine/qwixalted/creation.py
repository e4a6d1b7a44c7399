"""The starting rules. They guide creation and forbid nothing."""

from collections.abc import Collection, Mapping, Sequence

from engine.qwixalted.exalts import Kind


def starting_ratings(kind: Kind, order: Sequence[str], favoured: Collection[str]) -> dict[str, int]:
    """Deal the kind's spread to Traits in `order`, best first. Favoured ones start 1 higher."""
    dealt = dict(zip(order, kind.spread, strict=True))
    return {trait: dealt[trait] + (trait in favoured) for trait in kind.traits}


def ratings_from_best(kind: Kind, ability: str, best: int) -> dict[str, int]:
    """The kind's spread, moved so that the Trait with this Ability leads it, as near to `best`."""
    order = sorted(kind.traits, key=lambda trait: ability not in kind.traits[trait])
    shift = min(best, kind.highest) - kind.spread[0]
    return {t: max(rating + shift, 1) for t, rating in starting_ratings(kind, order, ()).items()}


def departures(
    kind: Kind, caste: str, ratings: Mapping[str, int], favoured: Collection[str]
) -> list[str]:
    """How a sheet differs from a starting character's, a sentence for each way."""
    found = []
    if len(favoured) != kind.favoured:
        count = ("no Trait", "only the caste’s Trait", "the caste’s Trait and one other")
        found.append(f"A new {kind.name} favours {count[kind.favoured]}.")
    elif kind.favoured and caste in ratings and caste not in favoured:
        found.append(f"The caste’s Trait, {caste}, is favoured.")
    spread = sorted((rating - (t in favoured) for t, rating in ratings.items()), reverse=True)
    if tuple(spread) != kind.spread:
        bonus = ", before the +1 for being favoured" if kind.favoured else ""
        found.append(
            f"A new {kind.name} spreads {_slashed(kind.spread)}{bonus}. "
            f"This sheet has {_slashed(spread)}."
        )
    if max(ratings.values()) > kind.highest:
        found.append(f"A {kind.name} never passes {kind.highest}.")
    return found


def _slashed(numbers: Sequence[int]) -> str:
    return "/".join(map(str, numbers))
