"""Names and numbers as people type them."""

import json
from pathlib import Path
from unicodedata import normalize

import pytest

from engine.names import isolated, name_meant, same_name
from sheets.models import Complication, Prompt, Table
from tests.cast import text
from tests.entries import arithmetic
from tests.test_files import changed, confirm, exported, upload

TWINS = Path(__file__).parent / "released/028eb04/xceptional-ana.json"
DASHES = "-‐‑‒–—―−﹣－ー"
RAIN, DARK, LAYLA = "مطر", "ظلام", "ليلى"
SAME = [
    ("Thieves’ Cant", "thieves' cant"),
    ("Thieves´ Cant", "Thievesʼ Cant"),
    ("İzci", "izci"),
    ("Kılıç", "KILIÇ"),
    ("Straße", "STRASSE"),
    ("Percepção", normalize("NFD", "Percepção")),
    ("Lock picking", "Lock\u200bpicking"),
    ("Judo", "Ｊｕｄｏ"),
]


def apart(name):
    return f"\u2068{name}\u2069"


def learn(person, name, rank=3):
    person.do("add-entry", person.character_id, "skills", name=name, ability="Grace")
    skill = person.character.skills.get(name=name)
    person.edit("skills", skill, "rank", rank)
    return skill


def answer(cast):
    """Ana answers the latest request. Returns her roll's sum."""
    cast.ana.do("answer", Prompt.objects.filter(character_id=cast.ana.character_id).latest("pk").pk)
    return arithmetic(cast.events(kind="roll").last())


@pytest.mark.parametrize(("one", "other"), SAME)
def test_a_skill_typed_another_way_is_the_same_skill(xceptional, one, other):
    ana = xceptional.ana
    learn(ana, one)
    added = ana.post("add-entry", ana.character_id, "skills", name=other, ability="Grace")
    renamed = ana.edit("skills", learn(ana, "Origami"), "name", other)
    for refused in (added, renamed):
        assert (refused.status_code, "already a skill" in refused.text) == (422, True)
    xceptional.gm.do("ask", other=other)
    assert "Rank 3" in answer(xceptional)


def test_a_new_hero_cannot_start_with_one_skill_twice(xceptional):
    refused = xceptional.ana.post("create", skill_0_name="İzci", skill_1_name="izci")
    assert "already a skill" in refused.text


def test_a_removed_skill_cannot_come_back_beside_its_namesake(xceptional):
    ana, first = xceptional.ana, learn(xceptional.ana, "İzci")
    ana.do("remove-entry", ana.character_id, "skills", first.pk)
    learn(ana, "izci")
    refused = ana.post("remove-entry", ana.character_id, "skills", first.pk, restore=1)
    assert "already a skill" in refused.text


def test_two_traits_cannot_take_the_same_name(qwixalted):
    traits = qwixalted.ana.character.traits
    refused = qwixalted.ana.edit("traits", traits.get(name="Dawn"), "name", "ZEN İTH")
    assert "already a Trait" in refused.text


@pytest.mark.parametrize(
    ("wanted", "names", "meant"),
    [
        ("percepcao", ["Percepção", "Notice"], "Percepção"),
        ("Percepção", ["Percepcao"], "Percepcao"),
        ("Lowy", ["Łowy"], "Łowy"),
        ("peche", ["Pêche", "Peche"], "Peche"),
        ("peche", ["Pêche", "Péché"], None),
        ("Bàn", ["Bán"], None),
        ("かき", ["かぎ"], None),
    ],
)
def test_accents_may_be_left_off_where_only_one_name_fits(wanted, names, meant):
    assert name_meant(wanted, names) == meant
    assert not same_name("Percepção", "Percepcao")


def test_requests_and_complications_find_each_sheets_own_spelling_through_a_rename(xceptional):
    ana, gm = xceptional.ana, xceptional.gm
    skill = learn(ana, "Percepção")
    learn(xceptional.ben, "Percepcao")
    preview = gm.get("preview-complication", name="Fog", skills=["Percepcao"])
    assert "Percepção" in preview.text
    gm.complicate("Fog", skills=["Percepcao"])
    gm.do("ask", skill="Percepcao")
    assert answer(xceptional).startswith("Rank 3 − Fog 1")
    gm.do("ask", skill="Percepcao")
    ana.edit("skills", skill, "name", "Sight")
    assert answer(xceptional).startswith("Rank 3 − Fog 1")


def test_a_name_that_fits_two_skills_hits_neither_and_the_gm_is_asked_which(xceptional):
    ana, gm = xceptional.ana, xceptional.gm
    learn(ana, "Pêche")
    learn(ana, "Péché")
    assert "Choose which you mean: Péché, Pêche" in gm.post("ask", other="peche").text
    learn(xceptional.ben, "Peche")
    gm.complicate("Fog", skills=["Peche"])
    assert "Fog" not in arithmetic(ana.roll("Pêche")) + arithmetic(ana.roll("Péché"))


@pytest.mark.parametrize("pair", [("Thieves' cant", "Thieves’ cant"), ("İzci", "izci")])
def test_a_released_hero_keeps_two_skills_whose_names_are_now_the_same(xceptional, pair):
    ana = xceptional.ana
    file = TWINS.read_text().replace("Thieves' cant", pair[0]).replace("Thieves’ cant", pair[1])
    confirm(ana, upload(ana, file.encode()))
    assert json.loads(exported(ana)) == json.loads(file) | {"version": 2}
    for name, rank in zip(pair, (2, 4), strict=True):
        twin = ana.character.skills.get(name=name)
        assert ana.edit("skills", twin, "rank", rank).status_code == 200
        assert ana.edit("skills", twin, "name", name).status_code == 200
        xceptional.gm.do("ask", skill=name, characters=[ana.character_id])
        assert f"Rank {rank}" in answer(xceptional)
    learn(ana, "Juggling")
    confirm(xceptional.ben, upload(xceptional.ben, exported(ana)))
    assert exported(xceptional.ben) == exported(ana)


def test_a_table_is_deleted_by_its_name_with_any_apostrophe(qwixalted):
    Table.objects.update(name="Morgan’s")
    qwixalted.gm.do("delete-table", name="morgan's")
    assert Table.objects.get().deleted_at


def test_a_tracker_takes_every_dash_and_wide_digits(qwixalted):
    ana = qwixalted.ana
    for typed in ("２０", "＋３", *(f"{dash}1" for dash in DASHES), "\u200e− ٢"):
        ana.do("track", ana.character_id, tracker="experience", to=typed)
    assert ana.character.experience == 20 + 3 - len(DASHES) - 2


@pytest.mark.parametrize("faces", ["６ ４", "６，４", "６、４", "6–4", "٦ ٤"])
def test_real_dice_take_any_keyboards_digits(xceptional, faces):
    Table.objects.update(real_dice=True)
    xceptional.ana.roll("Strike", faces=faces)
    assert "0 × 4 = 0" in xceptional.ana.log()


def test_a_weight_in_a_complications_name_takes_every_dash(qwixalted):
    for typed in (*(f"Fog {dash}２" for dash in DASHES), "Fog （－２）"):
        added = qwixalted.gm.complicate(typed)
        assert (added.name, added.weight) == ("Fog", 2)
        qwixalted.gm.do("clear-complication", added.pk)
    assert qwixalted.gm.complicate("Song ＋３").effect == "bonus"
    assert qwixalted.gm.complicate("ハンター 2").name == "ハンター 2"
    assert "Give it a name" in qwixalted.gm.post("add-complication", name="–2").text


def test_the_editor_npcs_and_files_take_the_same_numbers(qwixalted):
    ana, gm = qwixalted.ana, qwixalted.gm
    confirm(ana, upload(ana, changed(exported(ana), weapons=[{"name": "Maul", "defence": "–２"}])))
    ana.edit("weapons", ana.character.weapons.get(), "initiative", "－３")
    assert ana.character.weapons.values_list("defence", "initiative").get() == (-2, -3)
    assert "whole number" in ana.edit("basics", ana.character, "soak", "1 2").text
    gm.do("add-npcs", name="Guard", count="２", dice="＋７")
    assert [npc.flat_rating for npc in gm.npcs()] == [7, 7]
    for page in (ana.get("edit", ana.character_id), gm.get("table")):
        assert (page.status_code, 'type="number"' in page.text) == (200, False)


@pytest.mark.parametrize(
    ("asked", "sum_"),
    [
        ({"weight": 3}, "Dawn 6 − Difficulty 3 = 3 dice"),
        ({"complication": "-3"}, "Dawn 6 − Difficulty 3 = 3 dice"),
        ({"complication": "Darkness -3", "weight": 1}, "Dawn 6 − Darkness 3 = 3 dice"),
        ({"complication": "Darkness", "weight": ""}, "Dawn 6 − Darkness 1 = 5 dice"),
        ({"complication": "", "weight": ""}, "Dawn 6 = 6 dice"),
    ],
)
def test_a_request_takes_off_the_dice_that_the_gm_meant(qwixalted, asked, sum_):
    qwixalted.gm.do("ask", skill="Melee", **asked)
    assert answer(qwixalted) == sum_


@pytest.mark.parametrize(("typed", "why"), [("Fog -6", "1 to 5"), ("Song +2", "cannot help")])
def test_a_request_with_an_impossible_weight_is_refused(qwixalted, typed, why):
    assert why in qwixalted.gm.post("ask", skill="Melee", complication=typed).text
    assert not Prompt.objects.exists()


@pytest.mark.parametrize(
    "typed", ["Stealth and Larceny", "stealth, AND larceny", "Stealth&Larceny"]
)
def test_a_charms_abilities_can_be_listed_as_in_a_sentence(qwixalted, typed):
    charm = qwixalted.ana.character.bonuses.filter(kind="Charm").first()
    qwixalted.ana.edit("charms", charm, "abilities", typed)
    charm.refresh_from_db()
    assert charm.abilities == ["Larceny", "Stealth"]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë 🎲", "Zoë 🎲"),
        ("גשם", apart("גשם")),
        ("Fog\u202e", "Fog"),
        ("Fog\u200f", apart("Fog\u200f")),
        (f"\u2069{RAIN}\u2067", apart(RAIN)),
        (f"{apart(LAYLA)}’s Difficulty", f"{apart(LAYLA)}’s Difficulty"),
    ],
)
def test_only_a_name_that_could_reorder_its_neighbours_is_isolated(name, shown):
    assert isolated(name) == isolated(isolated(name)) == shown


def test_arabic_names_stand_apart_in_sums_sentences_and_downloads(qwixalted):
    ana, gm = qwixalted.ana, qwixalted.gm
    ana.edit("basics", ana.character, "name", LAYLA)
    gm.complicate(f"{RAIN} -1")
    gm.complicate(f"{DARK} -4")
    ana.roll("Melee")
    for told in (ana.log(), ana.download("markdown"), ana.download("csv")):
        assert f"Dawn 6 − {apart(RAIN)} 1 − {apart(DARK)} 4 = 1 die" in told
        assert f"added {apart(DARK)} −4" in told
        assert apart(LAYLA) in told
    assert f"{apart(DARK)} −4" in text(ana.get("sheet", ana.character_id)).split("Log")[0]
    gm.complicate("Fog")
    assert f"({apart(RAIN)} 1, {apart(DARK)} 4, Fog 1)" in arithmetic(ana.roll("Melee"))
    assert Complication.objects.first().name == RAIN
