"""Hypothesis strategies for character files."""

from copy import deepcopy

from hypothesis import strategies as st

from engine.qwixalted import exalts
from engine.xceptional.heroes import ABILITIES, CLASSES, COMBAT_RANKS

record, between, one_of = st.fixed_dictionaries, st.integers, st.sampled_from
word = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8)
line = st.lists(word, min_size=1, max_size=3).map(" ".join)
paragraph = st.lists(line, max_size=3).map("\n".join)


def few(entry, **options):
    return st.lists(entry, max_size=3, **options)


def each(entries):
    return st.tuples(*entries).map(list)


def sheet(game, **fields):
    header = {"format": "sixfold-character", "version": 2, "game": game}
    shared = {"name": line, "concept": line, "notes": paragraph, "experience": between(0, 9999)}
    return record({key: st.just(value) for key, value in header.items()} | shared | fields)


def skill(name):
    return record({"name": name, "ability": one_of(ABILITIES), "rank": between(0, 4)})


def score(name):
    return between(1, 4).flatmap(
        lambda n: record({"name": st.just(name), "full": st.just(n), "current": between(0, n)})
    )


def bonus(low, high):
    abilities = few(one_of(exalts.ABILITIES), unique=True).map(sorted)
    return record(
        {"name": line, "dice": between(low, high), "abilities": abilities, "text": paragraph}
    )


@st.composite
def traits(draw):
    names = draw(st.lists(line, min_size=1, max_size=5, unique_by=str.casefold))
    homes = {ability: draw(one_of(names)) for ability in exalts.ABILITIES}
    return [
        {
            "name": name,
            "favoured": draw(st.booleans()),
            "rating": draw(between(1, 6)),
            "abilities": [ability for ability, home in homes.items() if home == name],
        }
        for name in names
    ]


weapon = record(
    {
        "name": line,
        "ability": one_of(exalts.ABILITIES),
        "damage": between(0, 10),
        "initiative": between(-10, 10),
        "defence": between(-10, 10),
        "in_hand": st.booleans(),
    }
)

characters = {
    "xceptional": sheet(
        "xceptional",
        hero_class=one_of(list(CLASSES)),
        level=between(1, 99),
        abilities=each(score(name) for name in ABILITIES),
        combat=each(skill(st.just(name)) for name in COMBAT_RANKS),
        skills=few(skill(line), unique_by=lambda entry: entry["name"].casefold()),
        xceptions=few(record({"name": line, "text": paragraph})),
    ),
    "qwixalted": sheet(
        "qwixalted",
        kind=one_of(list(exalts.KINDS)),
        caste=line,
        motivation=line,
        virtue=line,
        essence=between(0, 10),
        limit=between(0, 5),
        limit_boxes=between(5, 20),
        damage=between(0, 7),
        health=between(7, 30),
        wound_penalty=between(0, 10),
        soak=between(0, 20),
        defence=st.none() | between(0, 20),
        traits=traits(),
        charms=few(bonus(0, 10)),
        spells=few(bonus(0, 10)),
        backgrounds=few(bonus(1, 2)),
        weapons=few(weapon, unique_by=lambda entry: entry["in_hand"]),
        intimacies=few(record({"name": line})),
    ),
}

any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: few(inner) | st.dictionaries(st.text(max_size=8), inner, max_size=3),
    max_leaves=6,
)


@st.composite
def damaged(draw, document):
    """The document with any one place, however deep, replaced by arbitrary JSON."""
    root = holder = [deepcopy(document)]
    key = 0
    while isinstance(holder[key], dict | list) and holder[key] and draw(between(0, 9)):
        holder = holder[key]
        key = draw(one_of(list(holder) if isinstance(holder, dict) else range(len(holder))))
    holder[key] = draw(any_json)
    return root[0]
