import json
import re
from html import unescape
from pathlib import Path

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sheets.games.files import read_file, write_file
from sheets.games.registry import GAMES, game_of
from sheets.limits import FILE_BYTES
from sheets.models import Character
from tests import documents
from tests.cast import Cast, text

quick = settings(
    max_examples=40,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def exported(person):
    return person.get("export", person.character_id).content


def upload(person, content):
    file = SimpleUploadedFile("hero.json", content)
    return person.client.post(person.url("import"), {"file": file})


def confirm(person, preview):
    previewed = unescape(re.search(r'name="previewed" value="([^"]*)"', preview.text)[1])
    previewed = previewed.replace("\n", "\r\n")  # As a browser posts it.
    person.character_id = int(person.do("import", previewed=previewed).url.split("/")[-2])


def changed(content, **fields):
    return json.dumps(json.loads(content) | fields).encode()


def test_import_gives_back_the_same_character_through_a_preview(cast):
    cast.ana.edit("basics", cast.ana.character, "notes", "<b>Zoë</b> 🎲\nsecond line")
    content, elsewhere = exported(cast.ana), Cast(cast.table.game).ben
    count = Character.objects.count()
    preview = upload(elsewhere, content)
    assert Character.objects.count() == count
    confirm(elsewhere, preview)
    assert exported(elsewhere) == content


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_imports_like_the_original(cast, encoding):
    content = exported(cast.ana)
    confirm(
        cast.ben, upload(cast.ben, f"\n{content.decode()}".replace("\n", "\r\n").encode(encoding))
    )
    assert exported(cast.ben) == content


def test_case_quotes_and_commas_typed_by_hand_change_nothing(qwixalted):
    content = exported(qwixalted.ana)
    document = json.loads(content)
    for trait in document["traits"]:
        trait["abilities"] = "; ".join(trait["abilities"]).lower()
        trait["favoured"] = "Yes" if trait["favoured"] else "no"
        trait["rating"] = f" {trait['rating']}"
    document |= {"kind": " SOLAR", "game": "Qwixalted", "version": "1"}
    typed = {key.title().replace("_", " "): value for key, value in document.items()}
    confirm(qwixalted.ben, upload(qwixalted.ben, json.dumps(typed).encode()))
    assert exported(qwixalted.ben) == content


def test_an_unknown_field_is_reported_and_does_not_stop_the_import(cast):
    preview = upload(cast.ben, changed(exported(cast.ana), eye_colour="green"))
    assert "leave it out: eye_colour" in text(preview)
    confirm(cast.ben, preview)
    assert exported(cast.ben) == exported(cast.ana)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"version": 3}, "from a newer Sixfold"),
        ({"game": "qwixalted"}, "is for Qwixalted, not Xceptional"),
        ({"format": "other"}, "not a Sixfold character"),
        ({"skills": [{"name": "A", "ability": "Rage", "rank": 5}]}, "skills, entry 1, rank:"),
        ({"skills": [{"name": "A", "ability": "Luck"}]}, "“Luck” is not one of Rage,"),
        ({"abilities": [{"name": "Rage", "full": 2}]}, "abilities: Precognition is missing"),
        ({"notes": "x" * 20_001}, "notes: Ensure this value has at most 20000"),
        ({"notes": {"a": 1}}, "notes: This must be a single value"),
        ({"name": "\ud800"}, "Save the file as UTF-8"),
        ({"xceptions": ["x"] * 201}, "at most 200 entries"),
        ({"notes": "x" * 1_200_000}, "at most 1 MB"),
    ],
)
def test_a_bad_file_is_told_why_and_saves_nothing(xceptional, fields, message):
    response = upload(xceptional.ben, changed(exported(xceptional.ana), **fields))
    assert (response.status_code, Character.objects.count()) == (422, 2)
    assert message in text(response)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{\n"name": "A"\n"concept": "B"}', "line 3, column 1"),
        (b'{\n"name": "A",\n}', "extra comma"),  # Its position depends on the Python release.
        (b"", "This file is empty"),
        (b'{"name": "A", "Name": "B"}', "appears twice"),
        ('{"name": "Zoë"}'.encode("cp1252"), "Save the file as UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
    ],
)
def test_a_broken_file_is_told_why(qwixalted, content, message):
    assert message in text(upload(qwixalted.ben, content))


def filled_to(content, size):
    """The same hero, with so much text that its export has `size` bytes."""
    document = json.loads(content) | {"notes": ""}
    document["xceptions"] = [{"name": "X", "text": "x" * 20_000}] * 52
    spare = size - len(json.dumps(document, indent=2)) - len("\n")
    return json.dumps(document | {"notes": "x" * spare}).encode()


def test_a_sheet_of_exactly_one_megabyte_imports_and_one_byte_more_is_refused_at_once(xceptional):
    content, ben = exported(xceptional.ana), xceptional.ben
    assert "once exported again" in text(upload(ben, filled_to(content, FILE_BYTES + 1)))
    confirm(ben, upload(ben, filled_to(content, FILE_BYTES)))
    assert len(exported(ben)) == FILE_BYTES


def test_errors_that_do_not_fit_the_page_are_counted(xceptional):
    response = upload(xceptional.ben, changed(exported(xceptional.ana), xceptions=[""] * 23))
    assert "And 3 more." in text(response)


def test_a_player_copies_their_own_characters_from_other_tables_and_no_others(cast):
    other = Cast(cast.table.game)
    content, original = exported(cast.ana), cast.ana.character_id
    cast.ana.table = other.table
    cast.ana.join("Ana")
    assert cast.ana.get("copy", cast.ben.character_id).status_code == 404
    assert "from The Ford" in text(cast.ana.get("pick"))
    confirm(cast.ana, cast.ana.get("copy", original))
    assert exported(cast.ana) == content


def test_a_name_cannot_break_out_of_the_file_name(cast):
    cast.ana.edit("basics", cast.ana.character, "name", '../"; x=Y')
    disposition = cast.ana.get("export", cast.ana.character_id)["Content-Disposition"]
    assert disposition == 'attachment; filename="xy.json"'


def test_the_documented_example_imports(xceptional):
    page = (Path(__file__).parent.parent / "docs/formats.md").read_text(encoding="utf-8")
    confirm(xceptional.ben, upload(xceptional.ben, page.split("```")[1][4:].encode()))
    assert xceptional.ben.odds("Origami") == "target 4, 53%"


@quick
@given(data=st.data())
def test_any_character_survives_the_round_trip(cast, data):
    game = game_of(cast.table)
    document = data.draw(documents.characters[game.slug])
    with transaction.atomic():
        new = read_file(game, json.dumps(document).encode())
        new.character.table = cast.table
        stored = game.character(cast.table.pk, new.save().pk)
        assert json.loads(write_file(game, stored)) == document
        transaction.set_rollback(True)


@settings(quick, max_examples=150)
@given(data=st.data())
def test_arbitrary_json_is_refused_in_words_or_makes_a_working_sheet(cast, data):
    game = GAMES[cast.table.game]
    document = data.draw(documents.damaged(json.loads(exported(cast.ana))))
    try:
        new = read_file(game, json.dumps(document).encode())
    except ValidationError:
        return
    with transaction.atomic():
        new.character.table = cast.table
        assert cast.gm.get("sheet", new.save().pk).status_code == 200
        transaction.set_rollback(True)
