import pytest

from sheets import limits
from sheets.merging import merge
from sheets.models import Prompt, Version
from sheets.screens import fields
from tests.cast import text
from tests.entries import arithmetic
from tests.listening import Listener


def test_a_new_rating_moves_the_odds_on_every_open_copy_of_the_sheet(qwixalted):
    ana, other_tab = qwixalted.ana, Listener(qwixalted.ana)
    saved = ana.edit("traits", ana.character.traits.get(name="Dawn"), "rating", 3)
    assert saved.status_code == 200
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
    assert ana.edit("basics", ana.character, length, 3).status_code == 200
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


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "both"),
    [
        ("Owes Li ten coins", "Owes Wu ten coins", "Owes Li ten goats", "Owes Wu ten goats"),
        ("Owes Li ten", "Owes Wu ten", "Owes Li six", "Owes Wu six"),
        ("One", "One\nMine", "One\nTheirs", "One\nTheirs\nMine"),
        ("One", "One more", "One\nTwo", "One more\nTwo"),
        ("One\nFer", "One\nFerry", "One\nFer\nTwo", "One\nFerry\nTwo"),
        ("One", "One two three", "One two", "One two three"),
        ("", "Mine", "Theirs", "Theirs\nMine"),
        ("A\nB\nC", "A\nC", "A\nB\nC\nD", "A\nC\nD"),
    ],
)
def test_changes_to_different_words_both_stay(base, mine, theirs, both):
    assert merge(base, mine, theirs) == (both, both)


def test_a_clash_keeps_the_other_changes_in_both_versions():
    merged = merge("a red hat, old", "my green hat, old", "a blue hat, new")
    assert merged == ("my green hat, new", "my blue hat, new")


def test_texts_too_repetitive_to_compare_clash_whole():
    signs = "".join(map(chr, range(0x2500, 0x2500 + 110)))
    mine, theirs = signs[::-1] * 180, signs[::-1] * 179
    assert merge(signs * 180, mine, theirs) == (mine, theirs)


def notes(who, text, was, **more):
    return who.edit("basics", who.character, "notes", text, was=was, **more)


@pytest.fixture
def writers(qwixalted):
    qwixalted.gm.character_id = qwixalted.ana.character_id
    qwixalted.ana.edit("basics", qwixalted.ana.character, "notes", "One")
    return qwixalted.ana, qwixalted.gm


def test_saves_that_waited_together_or_came_twice_add_their_words_once(writers):
    ana, gm = writers
    notes(gm, "Zero\nOne", "One")
    for _ in range(2):
        notes(ana, "One\r\nTw", "One", tap="7777777777777777-1")
        notes(
            ana,
            "One\nTwo",
            "One",
            tap="7777777777777777-2",
            earlier_key="7777777777777777-1",
            earlier_text="One\nTw",
        )
    assert (ana.character.notes, Version.objects.count()) == ("Zero\nOne\nTwo", 0)


def test_a_save_that_follows_a_refused_one_loses_nothing(writers):
    ana, _ = writers
    long = "One\nTwo\n" + "x" * limits.TEXT_LENGTH
    refused = notes(ana, long, "One", tap="7777777777777777-1")
    assert (refused.status_code, "at most 20000" in refused.text) == (422, True)
    notes(
        ana,
        "One\nTwo",
        "One",
        tap="7777777777777777-2",
        earlier_key="7777777777777777-1",
        earlier_text=long,
    )
    assert (ana.character.notes, Version.objects.count()) == ("One\nTwo", 0)


def test_either_writer_can_swap_or_discard_the_version_that_a_clash_set_aside(writers):
    ana, gm = writers
    notes(gm, "<b>Theirs", "One")
    clash = notes(ana, "Mine", "One")
    assert "X-Tell" in clash
    assert "&lt;b&gt;Theirs" in clash.text
    assert (ana.character.notes, Version.objects.get().text) == ("Mine", "<b>Theirs")
    assert "Mine" in text(notes(gm, "", "", use=Version.objects.get().pk))
    assert (ana.character.notes, Version.objects.get().text) == ("<b>Theirs", "Mine")
    notes(ana, "", "", discard=Version.objects.get().pk)
    assert (ana.character.notes, Version.objects.count()) == ("<b>Theirs", 0)


def test_a_version_cannot_be_reached_through_another_field(writers, qwixalted):
    ana, gm = writers
    notes(gm, "Theirs", "One")
    notes(ana, "Mine", "One")
    assert notes(qwixalted.ben, "", "", use=Version.objects.get().pk).status_code == 409


def test_a_save_is_answered_with_its_field_alone_and_long_drafts_are_not_cached(writers):
    ana, _ = writers
    cached = []
    for draft in ("a" * 300, "b" * 300):
        assert notes(ana, draft, ana.character.notes).text.count("<form") == 1
        assert draft in ana.get("edit", ana.character_id).text
        cached.append(fields._draw_short.cache_info().misses)
    assert cached[0] == cached[1]


def test_a_requested_skill_that_is_renamed_is_not_rolled_unskilled(xceptional):
    ana = xceptional.ana
    skill = ana.character.skills.filter(combat=False).first()
    xceptional.gm.do("ask", skill=skill.name, characters=[ana.character_id])
    ana.edit("skills", skill, "name", "Something else")
    ana.do("answer", Prompt.objects.get().pk)
    assert f"Rank {skill.rank}" in arithmetic(xceptional.events(kind="roll").get())
