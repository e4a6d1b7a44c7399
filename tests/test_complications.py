import re

import pytest

from tests.cast import Person, text
from tests.entries import arithmetic


def pool(person, ability):
    return int(person.odds(ability).split()[0])


def test_by_default_it_takes_a_die_from_everyone_until_cleared(qwixalted):
    gm, ana, ben = qwixalted.gm, qwixalted.ana, qwixalted.ben
    before = pool(ben, "Stealth")
    rain = gm.complicate("Rain")
    ana.roll("Melee")
    assert (pool(ana, "Melee"), pool(ben, "Stealth")) == (5, before - 1)
    gm.do("clear-complication", rain.pk)
    assert (pool(ana, "Melee"), pool(ben, "Stealth")) == (6, before)


def test_it_can_hit_chosen_characters_or_everyone_but_them(qwixalted):
    gm, ana, ben = qwixalted.gm, qwixalted.ana, qwixalted.ben
    gm.complicate("Mud", characters=[ana.character_id], weight=2)
    gm.complicate("Dark", characters=[ana.character_id], spare="on")
    late = Person(qwixalted.table).join("Cy").pick(0)
    assert (pool(ana, "Melee"), pool(late, "Melee")) == (4, 5)
    assert "Dark" in arithmetic(ben.roll("Stealth"))
    assert "Everyone but Oru of the Ford" in text(gm.get("table"))


def test_it_can_hit_single_abilities_or_a_whole_trait(qwixalted):
    qwixalted.gm.complicate("Range", skills=["Archery"], ratings=["Zenith"])
    assert [pool(qwixalted.ana, a) for a in ("Archery", "Melee", "Survival")] == [5, 6, 4]


def test_skill_names_match_whatever_their_case(xceptional):
    ana, ben = xceptional.ana, xceptional.ben
    ana.do("add-entry", ana.character_id, "skills", name="JUGGLING", ability="Rage")
    ben.do("add-entry", ben.character_id, "skills", name="Juggling", ability="Grace")
    xceptional.gm.complicate("Wind", skills=["Juggling"])
    assert "Wind" in arithmetic(ana.roll("JUGGLING"))


def test_each_character_spends_next_roll_only_on_their_own_next_matching_roll(qwixalted):
    gm, ana, ben = qwixalted.gm, qwixalted.ana, qwixalted.ben
    gm.complicate("Flash", skills=["Stealth"], next_roll_only="on")
    hit = [
        "Flash" in arithmetic(who.roll(ability))
        for who, ability in [(ana, "Melee"), (ana, "Stealth"), (ana, "Stealth"), (ben, "Stealth")]
    ]
    assert hit == [False, True, False, True]
    assert "Clear Flash" not in text(gm.get("table"))


def test_a_sixth_complication_takes_no_further_die_and_the_sheet_says_so(qwixalted):
    qwixalted.gm.complicate("Blessing", effect="bonus", weight=3)
    for n in range(6):
        qwixalted.gm.complicate(f"Trouble {n}")
    assert pool(qwixalted.ana, "Melee") == 4
    qwixalted.gm.complicate("Armour", effect="penalty", weight=2)
    assert pool(qwixalted.ana, "Melee") == 2
    sheet = text(qwixalted.ana.get("sheet", qwixalted.ana.character_id))
    assert "Difficulty capped at 5 One-die minimum" in sheet


def test_shifts_are_added_up_before_they_are_limited(xceptional):
    for name in ("Smoke", "Noise"):
        xceptional.gm.complicate(name)
    xceptional.gm.complicate("High ground", effect="advantage")
    assert xceptional.ana.odds("Strike") == "target 8, 69%"


def test_the_preview_gives_the_odds_that_adding_then_gives(qwixalted):
    events = qwixalted.events().count()
    preview = text(qwixalted.gm.get("preview-complication", name="Tide", weight=2))
    assert "Oru of the Ford Dawn 4 dice 98% → 94% ✦38% → 11%" in preview
    assert qwixalted.events().count() == events
    qwixalted.gm.complicate("Tide", weight=2)
    assert qwixalted.ana.odds("Melee") == "4 dice, 94%, exceptional 11%"


def test_the_tables_recent_complications_are_suggested_first(cast):
    for name in ("Bees", "darkness"):
        cast.gm.do("clear-complication", cast.gm.complicate(name).pk)
    names = re.findall(r'data-fills="complication-name">([^<]*)', cast.gm.get("table").text)
    assert names[:2] == ["darkness", "Bees"]
    assert "Darkness" not in names


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("  Heavy \r\n rain ", ("Heavy rain", "complication", 1)),
        ("Darkness -2", ("Darkness", "complication", 2)),
        ("Darkness (−3)", ("Darkness", "complication", 3)),
        ("Blessing +2", ("Blessing", "bonus", 2)),
        ("Catch-22", ("Catch-22", "complication", 1)),
    ],
)
def test_it_is_read_as_a_gm_would_type_it(qwixalted, typed, stored):
    added = qwixalted.gm.complicate(typed)
    assert (added.name, added.effect, added.weight) == stored


@pytest.mark.parametrize(
    "bad",
    [
        {"name": " "},
        {"name": "x" * 61},
        {"name": "a\0b"},
        {"weight": 6},
        {"weight": "heavy"},
        {"effect": "curse"},
        {"characters": [0]},
        {"skills": ["Knitting"]},
    ],
)
def test_a_bad_value_gets_a_message_beside_the_field(cast, bad):
    response = cast.gm.post("add-complication", **{"name": "Rain", **bad})
    assert response.status_code == 422
    assert 'id="complication-error"' in response.text
    assert text(response)
    assert "added" not in cast.gm.log()


def test_it_stays_on_a_trait_that_is_renamed(qwixalted):
    ana = qwixalted.ana
    qwixalted.gm.complicate("Glare", ratings=["Dawn"])
    hindered, dawn = ana.odds("Melee"), ana.character.traits.get(name="Dawn")
    for name in ("Sunrise", "Morning"):
        assert ana.edit("traits", dawn, "name", name).status_code == 200
        assert ana.odds("Melee") == hindered
    assert "Morning · until cleared" in text(ana.get("sheet", ana.character_id))
    assert "Glare" in arithmetic(ana.roll("Melee"))


def test_it_stays_on_a_renamed_skill_and_spreads_to_nobody_elses(xceptional):
    ana, ben = xceptional.ana, xceptional.ben
    hers, his = (p.character.skills.filter(combat=False).first() for p in (ana, ben))
    xceptional.gm.complicate("Smoke", skills=[hers.name])
    assert ana.edit("skills", hers, "name", his.name).status_code == 200
    assert "Smoke" in arithmetic(ana.roll(his.name))
    assert "Smoke" not in arithmetic(ben.roll(his.name))
