import pytest

from sheets.models import Prompt
from tests.cast import text
from tests.entries import arithmetic
from tests.listening import Listener


def test_a_new_rating_moves_the_odds_on_every_open_copy_of_the_sheet(qwixalted):
    ana, other_tab = qwixalted.ana, Listener(qwixalted.ana)
    saved = ana.edit("traits", ana.character.traits.get(name="Dawn"), "rating", 3)
    assert "Saved" in saved.text
    assert "Roll Melee, 3 dice, 88%, exceptional 3%" in other_tab.hear()


def test_a_skill_can_be_added_ranked_renamed_removed_and_brought_back(xceptional):
    ana = xceptional.ana
    ana.do("add-entry", ana.character_id, "skills", name=" Arm  wrestling ", ability="rage")
    skill = ana.character.skills.get(name="Arm wrestling")
    ana.edit("skills", skill, "rank", 2)
    ana.edit("skills", skill, "name", "Wrestling")
    assert ana.odds("Wrestling") == "target 8, 69%"
    assert "Undo" in ana.do("remove-entry", ana.character_id, "skills", skill.pk).text
    assert "Wrestling" not in ana.buttons()
    ana.do("remove-entry", ana.character_id, "skills", skill.pk, restore=1)
    assert ana.odds("Wrestling") == "target 8, 69%"


def test_two_skills_cannot_share_a_name_in_any_case(xceptional):
    ana = xceptional.ana
    ana.do("add-entry", ana.character_id, "skills", name="Épée", ability="Grace")
    for name in ("ÉPÉE", "strike"):
        again = ana.post("add-entry", ana.character_id, "skills", name=name, ability="Grace")
        assert (again.status_code, "already a skill" in again.text) == (422, True)


def test_a_combat_rank_cannot_be_removed_or_renamed(xceptional):
    ana, strike = xceptional.ana, xceptional.ana.character.skills.get(name="Strike")
    for part in ("combat", "skills"):
        assert ana.post("remove-entry", ana.character_id, part, strike.pk).status_code >= 400
        assert ana.edit(part, strike, "name", "Slap").status_code >= 400
    assert "Strike" in ana.buttons()


@pytest.mark.parametrize(("full", "current"), [(3, 2), (2, 1), (1, 3)])
def test_editing_a_score_keeps_lost_points_lost_but_knocks_nobody_out(xceptional, full, current):
    rage = xceptional.ana.character.scores.filter(name="Rage")
    rage.update(current=3)
    response = xceptional.ana.edit("abilities", rage.get(), "full", full)
    assert (rage.get().current, "Restore them" in response.text) == (current, full == 1)
    xceptional.ana.edit("abilities", rage.get(), "full", 4)
    assert rage.get().current == 3


@pytest.mark.parametrize(("track", "length"), [("damage", "health"), ("limit", "limit_boxes")])
def test_shortening_a_track_clears_none_of_its_marks(qwixalted, track, length):
    ana = qwixalted.ana
    ana.do("track", ana.character_id, tracker=track, to=3)
    assert "Clear them" in ana.edit("basics", ana.character, length, 2).text
    assert "Saved" in ana.edit("basics", ana.character, length, 3).text
    assert getattr(ana.character, track) == 3


@pytest.mark.parametrize(
    ("field", "value"), [("rating", 7), ("rating", "many"), ("name", ""), ("name", "zenith")]
)
def test_a_bad_value_is_refused_beside_its_field(qwixalted, field, value):
    dawn = qwixalted.ana.character.traits.get(name="Dawn")
    response = qwixalted.ana.edit("traits", dawn, field, value)
    assert response.status_code == 422
    assert f'id="traits-{dawn.pk}-{field}-status"' in response.text
    assert arithmetic(qwixalted.ana.roll("Melee")) == "Dawn 6 = 6 dice"


def test_an_entry_of_another_character_cannot_be_reached_through_ones_own(qwixalted):
    theirs = qwixalted.ben.character.traits.first()
    assert qwixalted.ana.edit("traits", theirs, "name", "Mine").status_code == 409
    assert qwixalted.ana.edit("basics", qwixalted.ben.character, "name", "Mine").status_code == 409


def test_two_people_editing_different_fields_both_keep_their_change(cast):
    cast.gm.character_id, stale = cast.ana.character_id, cast.ana.character
    cast.gm.edit("basics", stale, "concept", "From the GM", was=stale.concept)
    cast.ana.edit("basics", stale, "notes", "One\r\nTwo", was=stale.notes)
    assert (cast.ana.character.concept, cast.ana.character.notes) == ("From the GM", "One\nTwo")


def test_the_later_editor_of_one_text_is_shown_the_others_version(cast):
    cast.gm.character_id, stale = cast.ana.character_id, cast.ana.character
    cast.gm.edit("basics", stale, "notes", "The GM’s\nnote", was=stale.notes)
    clash = cast.ana.edit("basics", stale, "notes", "Ana’s note", was=stale.notes)
    assert (clash.status_code, "The GM’s note" in text(clash)) == (409, True)
    assert cast.ana.character.notes == "The GM’s\nnote"
    cast.ana.edit("basics", stale, "notes", "Both", was="The GM’s\r\nnote")
    assert cast.ana.character.notes == "Both"


def test_a_requested_skill_that_is_renamed_is_not_rolled_unskilled(xceptional):
    ana = xceptional.ana
    skill = ana.character.skills.filter(combat=False).first()
    xceptional.gm.do("ask", skill=skill.name, characters=[ana.character_id])
    ana.edit("skills", skill, "name", "Something else")
    ana.do("answer", Prompt.objects.get().pk)
    assert f"Rank {skill.rank}" in arithmetic(xceptional.events(kind="roll").get())
