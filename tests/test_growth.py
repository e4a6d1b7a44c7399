"""Spending experience, its ledger, and the log of changes made by hand."""

import re
from datetime import timedelta

import pytest
from django.db.models import F
from hypothesis import given, settings
from hypothesis import strategies as st

from sheets.access import Viewer
from sheets.games.documents import read_document
from sheets.games.files import most_bytes, write_file
from sheets.games.ready_made import ready_made
from sheets.games.registry import GAMES
from sheets.models import Exalt
from sheets.screens.ledger import ledger
from tests.cast import text
from tests.entries import take_back
from tests.listening import Listener


def award(cast, points):
    cast.gm.do("award", points=points)
    return cast.events(kind="experience_awarded").last()


def try_to_raise(person, part, row, seen, price, **more):
    return person.post(
        "raise-rating", person.character_id, part, row.pk, seen=seen, price=price, **more
    )


def raise_(cast, part, row, seen, price=1):
    assert try_to_raise(cast.ana, part, row, seen, price).status_code == 200
    return cast.events(kind="grew").last()


def weakest(person):
    return person.character.traits.order_by("rating").first()


def lines(person):
    return [line[:2] for line in ledger(person.character, Viewer.at(person.seat))]


def exported(person):
    return person.get("export", person.character_id).text


def test_a_purchase_raises_the_rating_takes_the_price_and_is_one_entry(qwixalted):
    ana, trait = qwixalted.ana, weakest(qwixalted.ana)
    awarded = award(qwixalted, 3)
    raise_(qwixalted, "traits", trait, 1, price=2)
    assert (ana.character.traits.get(pk=trait.pk).rating, ana.character.experience) == (2, 1)
    assert qwixalted.events(number__gt=awarded.number).count() == 1
    assert f"spends 2 experience on {trait.name} 2" in qwixalted.ben.log()
    assert lines(ana) == [("Awarded by Morgan", 3), (f"{trait.name} 2", -2)]


@pytest.mark.parametrize(
    ("kind", "prices"), [("Solar", [2, 3, 1, 1, 1]), ("Lunar", [4, 3, 2, 1, 1])]
)
def test_qwixalted_suggests_prices_and_says_where_they_come_from(qwixalted, kind, prices):
    ana, own = qwixalted.ana, qwixalted.ana.character_id
    Exalt.objects.update(kind=kind, essence=2)
    offers = [
        ana.get("raise-rating", own, "traits", weakest(ana).pk),
        ana.get("raise-rating", own, "basics", own),
        *(ana.get("buy-entry", own, part) for part in ("charms", "spells", "backgrounds")),
    ]
    assert [int(re.search(r'name="price" value="(\d+)"', o.text)[1]) for o in offers] == prices
    assert all("Portuguese translation" in offer.text for offer in offers)


def test_in_xceptional_the_price_must_be_typed(xceptional):
    ana = xceptional.ana
    assert 'name="price" value' not in ana.get("buy-entry", ana.character_id, "skills").text
    refused = ana.post("buy-entry", ana.character_id, "xceptions", name="Flight", price="")
    assert (refused.status_code, text(refused)) == (422, "Price: This field is required.")


def test_what_cannot_be_afforded_or_is_at_the_top_is_refused_and_changes_nothing(qwixalted):
    ana = qwixalted.ana
    award(qwixalted, 1)
    Exalt.objects.update(kind="Heroic Mortal")
    ana.character.traits.filter(name="Dawn").update(rating=5)
    before = exported(ana)
    poor = "That costs 2 experience, and Oru of the Ford has 1."
    assert try_to_raise(ana, "traits", weakest(ana), 1, 2).text == poor
    assert ana.post("buy-entry", ana.character_id, "charms", name="Leap", price=2).text == poor
    top = try_to_raise(ana, "traits", ana.character.traits.get(name="Dawn"), 5, 1)
    assert top.text == "Dawn is 5, and goes no higher."
    assert exported(ana) == before
    assert not ana.character.bonuses.filter(name="Leap")


def test_neither_a_repeated_tap_nor_a_second_tab_buys_twice(qwixalted):
    ana, trait = qwixalted.ana, weakest(qwixalted.ana)
    award(qwixalted, 9)
    taps = [try_to_raise(ana, "traits", trait, 1, 2, tap=key * 9) for key in "aab"]
    assert [tap.status_code for tap in taps] == [200, 200, 409]
    assert taps[2].text == f"{trait.name} is now 2, not 1, so nothing was spent."
    charms = [ana.post("buy-entry", ana.character_id, "charms", name="Leap", price=1) for _ in "ab"]
    assert "already a Charm called “Leap”" in text(charms[1])
    assert ana.character.experience == 6


def test_undoing_any_purchase_leaves_the_sheet_and_ledger_as_they_were(cast):
    ana, own = cast.ana, cast.ana.character_id
    award(cast, 3)
    before = exported(ana), lines(ana)
    offers = re.findall(
        r'hx-get="([^"]+/experience/[^"]+)"[^>]*?(disabled)?>', ana.get("experience", own).text
    )
    assert len(offers) > 8
    for address in (address for address, disabled in offers if not disabled):
        seen = re.findall(r'name="seen" value="(\d+)"', ana.client.get(address).text)
        answers = {"seen": seen, "price": 2, "name": "New", "ability": "Rage"}
        assert ana.client.post(address, answers).status_code == 200
        assert ana.character.experience == 1
        assert exported(ana).replace('"experience": 1', '"experience": 3') != before[0]
        take_back(cast.gm, cast.events(kind="grew").last())
        assert (exported(ana), lines(ana)) == before


def test_an_undo_names_the_purchase_that_rests_on_it(qwixalted):
    gm, ana, trait = qwixalted.gm, qwixalted.ana, weakest(qwixalted.ana)
    awarded = award(qwixalted, 3)
    ana.do("buy-entry", ana.character_id, "backgrounds", name="Boat", price=0)
    boat = qwixalted.events(kind="grew").last()
    raise_(qwixalted, "backgrounds", ana.character.bonuses.get(name="Boat"), 1, price=0)
    first, second = (raise_(qwixalted, "traits", trait, seen) for seen in (1, 2))
    for entry, named in (
        (first, f"{trait.name} 3"),
        (awarded, f"{trait.name} 2"),
        (boat, "Boat 2"),
    ):
        assert gm.post("undo", entry.number).text.endswith(f"experience on {named}” first.")
    for entry in (second, first, awarded):
        take_back(gm, entry)
    assert (weakest(ana).rating, ana.character.experience) == (1, 0)


def test_a_later_edit_outlasts_an_undone_purchase(qwixalted):
    ana, trait = qwixalted.ana, weakest(qwixalted.ana)
    bought = raise_(qwixalted, "traits", trait, 1, price=0)
    ana.edit("traits", trait, "rating", 4)
    take_back(qwixalted.gm, bought)
    assert ana.character.traits.get(pk=trait.pk).rating == 4


@pytest.mark.parametrize(("lost", "left"), [(0, 2), (1, 1), (2, 0)])
def test_points_lost_since_come_off_the_score_as_it_was_before_the_purchase(xceptional, lost, left):
    ana = xceptional.ana
    score = ana.character.scores.get(full=2)
    bought = raise_(xceptional, "abilities", score, 2, price=0)
    ana.do("track", ana.character_id, tracker=score.name, step=-lost)
    take_back(xceptional.gm, bought)
    score.refresh_from_db()
    assert (score.full, score.current) == (2, left)


def test_the_ledger_of_a_character_who_arrived_with_experience_adds_up(qwixalted):
    ana = qwixalted.ana
    file = exported(ana).replace('"experience": 0', '"experience": 7')
    ana.do("import", previewed=file)
    ana.character_id = qwixalted.table.characters.latest("pk").pk
    assert lines(ana) == [("Started with", 7)]
    take_back(qwixalted.gm, award(qwixalted, 3))
    ana.do("track", ana.character_id, tracker="experience", to=5)
    assert lines(ana) == [("Started with", 7), ("Changed by Ana", -2)]


def test_hints_stop_and_logging_starts_with_the_first_roll(qwixalted):
    ana, trait = qwixalted.ana, weakest(qwixalted.ana)
    ana.edit("traits", trait, "rating", 2)
    assert "Against the starting rules" in ana.get("edit", ana.character_id).text
    assert not qwixalted.events(kind="sheet_changed")
    editing = Listener(ana, "edit")
    ana.roll()
    assert re.search(
        r'id="starting_rules-\d+" [^>]*>\s*</div>', editing.hear().replace("data: ", "")
    )
    assert "Against the starting rules" not in ana.get("edit", ana.character_id).text
    ana.edit("traits", trait, "rating", 3)
    assert f"Oru of the Ford’s sheet: {trait.name} from 2 to 3" in qwixalted.ben.log()


def test_a_run_of_changes_is_one_entry_until_a_roll_or_a_pause(qwixalted):
    ana, ben, trait = qwixalted.ana, qwixalted.ben, weakest(qwixalted.ana)
    ana.roll(), ben.roll()
    watching, changes = Listener(ben), qwixalted.events(kind="sheet_changed", seat=ana.seat)
    for rating in (2, 3, 4):
        ana.edit("traits", trait, "rating", rating)
        ana.edit("basics", ana.character, "notes", "a" * rating)
        ben.edit("basics", ben.character, "essence", rating)
        assert f"{trait.name} from 1 to {rating}" in watching.hear()
    ana.edit("traits", trait, "rating", 1)
    assert (changes.count(), "and changed it back" in ben.log()) == (1, True)
    ana.roll()
    ana.edit("traits", trait, "rating", 2)
    changes.update(created=F("created") - timedelta(minutes=6))
    ana.edit("traits", trait, "rating", 3)
    assert changes.count() == 3


def test_adding_removing_and_restoring_are_logged_with_what_changed_meanwhile(xceptional):
    ana, own = xceptional.ana, xceptional.ana.character_id
    ana.roll()
    ana.do("add-entry", own, "skills", name="Chess", ability="Grace")
    ana.do("add-entry", own, "xceptions", name="Flight")
    assert "Chess added at 1, Flight added" in ana.log()
    chess = ana.character.skills.get(name="Chess")
    ana.roll()
    ana.do("remove-entry", own, "skills", chess.pk)
    assert "Chess removed" in ana.log()
    ana.roll()
    ana.edit("skills", chess, "rank", 4)
    ana.do("remove-entry", own, "skills", chess.pk, restore=1)
    assert "Chess added at 4" in ana.log()


def test_a_quick_npcs_numbers_are_logged_for_the_gm_alone(qwixalted):
    gm = qwixalted.gm
    (npc,) = gm.add_npcs("Lurker", dice=4)
    gm.do("roll", npc.pk, skill="Melee")
    watching = Listener(qwixalted.ana)
    for dice in (5, 7):
        gm.do("change-npc", npc.pk, name="Lurker", dice=dice)
    assert "Lurker’s sheet: Dice from 4 to 7" in gm.log()
    assert "Lurker" not in watching.hear() + qwixalted.ana.log()
    gm.do("hide-npc", npc.pk, show=1)
    gm.do("change-npc", npc.pk, name="Lurker", dice=8)
    assert ["Dice from" in person.log() for person in (gm, qwixalted.ana)] == [True, False]


def test_a_save_sends_other_editors_only_the_rows_that_it_changed(qwixalted):
    ana, other = qwixalted.ana, Listener(qwixalted.ana, "edit")
    dawn, night = (ana.character.traits.get(name=name) for name in ("Dawn", "Night"))
    answer = ana.edit("traits", dawn, "abilities", "Stealth")
    assert answer.text.count("data-saves") == 1
    rows = re.findall(r'<div id="([\w-]+)" class="card fields', other.hear())
    assert rows == [f"traits-{dawn.pk}", f"traits-{night.pk}"]


@pytest.mark.django_db
@pytest.mark.parametrize("slug", GAMES)
@settings(max_examples=8, derandomize=True, deadline=None)
@given(notes=st.text(st.sampled_from('a"\\\n\x01é🎲'), max_size=3000), copies=st.integers(1, 200))
def test_no_file_is_larger_than_its_estimate(slug, notes, copies):
    game = GAMES[slug]
    for document in ready_made(slug).values():
        new = read_document(game, document)
        new.character.notes = notes
        for part in game.parts:
            entries = new.entries | {part.key: new.entries[part.key] * copies}
            size = len(write_file(game, new.character, entries))
            assert size <= most_bytes(game, new.character, entries)
