"""NPCs: their kinds, notes and copies, and the ways into the party and back."""

import pytest

from engine.qwixalted.exalts import KINDS
from sheets.models import listed
from tests.cast import Person, text


@pytest.mark.parametrize("kind", KINDS)
def test_a_boss_of_any_kind_keeps_its_attack_on_a_full_sheet(qwixalted, kind):
    gm = qwixalted.gm
    [boss] = gm.add_npcs("Boss", dice=9)

    gm.do("change-npc", boss.pk, name="Boss", dice=9, kind=kind, full=1)

    [boss] = gm.npcs()
    ratings = {trait.name: trait.rating for trait in listed(boss.traits)}
    melee = next(trait for trait in listed(boss.traits) if "Melee" in trait.abilities)
    assert (boss.kind, list(ratings)) == (kind, list(KINDS[kind].traits))
    assert melee.rating == KINDS[kind].highest
    assert len(set(ratings.values())) == len(ratings)


def test_a_duplicate_is_the_next_of_its_band_unhurt_and_hidden(qwixalted):
    gm = qwixalted.gm
    first, _ = gm.add_npcs("Marine", 2, dice=7, health=5)
    gm.do("hide-npc", first.pk, show=1)
    gm.do("track", first.pk, tracker="damage", step=1)

    gm.do("duplicate-npc", first.pk)

    copy = gm.npcs()[-1]
    assert (copy.name, copy.band, copy.hidden) == ("Marine 3", first.band, True)
    assert (copy.flat_rating, copy.health, copy.damage) == (7, 5, 0)


def test_an_npcs_notes_are_on_its_card_and_go_to_its_duplicate_but_to_no_player(cast):
    gm = cast.gm
    [boss] = gm.add_npcs("Boss")
    gm.do("hide-npc", boss.pk, show=1)

    gm.do("save-field", boss.pk, "basics", boss.pk, "notes", notes="Fears geese")
    gm.do("duplicate-npc", boss.pk)

    assert "Fears geese" in text(gm.get("member", boss.pk))
    assert [(npc.name, npc.notes) for npc in gm.npcs()][1] == ("Boss 2", "Fears geese")
    assert "geese" not in cast.ana.get("sheet", cast.ana.character_id).text


def test_a_players_character_cannot_be_duplicated(cast):
    assert "is not an NPC" in cast.gm.post("duplicate-npc", cast.ana.character_id).text


def test_an_npc_copied_from_another_table_arrives_hidden(cast):
    [villain] = cast.gm.add_npcs("Villain")
    there = Person()
    there.client = cast.gm.client
    there.client.post("/", {"table_name": "Next", "name": "Morgan", "game": cast.table.game})
    there.table = type(cast.table).objects.latest("pk")
    player = Person(there.table).join("Cy").pick(0)

    preview = there.get("copy", villain.pk)
    there.do("import", previewed=preview.context["previewed"], npc=1)

    assert "Play Villain" not in text(preview)
    assert [(npc.name, npc.hidden) for npc in there.npcs()] == [("Villain", True)]
    assert "Villain" not in player.get("sheet", player.character_id).text


def test_an_npc_that_was_handed_over_can_be_taken_back_and_is_hidden_again(cast):
    [spy] = cast.gm.add_npcs("Spy")
    cast.gm.do("hand-over", spy.pk, to=cast.ben.seat.pk)

    cast.gm.do("hand-over", spy.pk, to="npc")

    assert [(npc.pk, npc.hidden) for npc in cast.gm.npcs()] == [(spy.pk, True)]
    assert cast.ben.get("sheet", spy.pk).status_code == 404


@pytest.mark.parametrize("role", ["npc", "stock"])
def test_only_a_gm_adds_a_character_that_is_not_their_own(cast, role):
    assert cast.ana.post("pick", name=cast.ana.character.name, **{role: 1}).status_code == 403
