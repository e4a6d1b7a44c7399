"""Portraits: what is kept of an upload, what is refused, and where they travel."""

import json
from base64 import b64encode
from io import BytesIO
from random import Random

import pytest
from django.core.exceptions import ValidationError
from PIL import Image

from sheets import limits
from sheets.models import Picture
from sheets.pictures import PORTRAIT, Frame, framed
from sheets.tokens import SCREEN
from tests.cast import Cast, text
from tests.deleted import thirty_days_pass
from tests.photos import BLUE, PLACE, RED, Upload, colour_at, drawing, encoded, phone_photo
from tests.test_files import changed, confirm, exported, filled_to, upload


def give_portrait(person, content=None):
    person.do("upload-portrait", person.character_id, portrait=Upload(content or drawing()))
    return Picture.objects.get(character=person.character_id)


def static():
    """The picture that compresses worst."""
    return encoded(Image.frombytes("RGB", (320, 320), Random(1).randbytes(320 * 320 * 3)), "PNG")


def test_a_phone_photo_is_kept_small_and_upright_without_its_location(qwixalted):
    assert PLACE.encode() in phone_photo()
    sent = qwixalted.ben.get("picture", give_portrait(qwixalted.ana, phone_photo()).key)
    image = Image.open(BytesIO(sent.content))
    assert (image.format, image.size, dict(image.getexif())) == ("WEBP", (320, 320), {})
    assert [colour_at(sent.content, 0.2, down) for down in (0.1, 0.9)] == [RED, BLUE]
    assert PLACE.encode() not in sent.content
    assert sent["Cache-Control"].startswith("private, max-age=")


def test_a_webp_that_is_already_small_loses_its_metadata_too():
    content = encoded(Image.new("RGB", (40, 40)), "WEBP", xmp=PLACE.encode())
    assert PLACE.encode() in content
    assert PLACE.encode() not in framed(content, PORTRAIT)


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("JPEG", "CMYK"), ("PNG", "P"), ("PNG", "RGBA"), ("GIF", "P"), ("WEBP", "RGBA")],
)
def test_an_ordinary_picture_keeps_its_colour(kind, mode):
    content = encoded(Image.new("RGB", (700, 400), BLUE).convert(mode), kind)
    assert colour_at(framed(content, PORTRAIT), 0.5, 0.5) == BLUE


@pytest.mark.parametrize(("mode", "colour", "grey"), [("I;16", 32896, 128), ("RGBA", 0, 216)])
def test_deep_greys_and_transparency_do_not_turn_white_or_black(mode, colour, grey):
    image = Image.open(BytesIO(framed(drawing(colour, mode=mode), PORTRAIT)))
    assert image.getpixel((5, 5)) == pytest.approx([grey] * 3, abs=3)


def test_a_frame_that_is_not_square_keeps_the_whole_picture():
    content = framed(drawing(size=(900, 300)), Frame(600, is_square=False, most_bytes=10**6))
    assert Image.open(BytesIO(content)).size == (600, 200)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "not a JPEG, PNG"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a JPEG, PNG"),
        (lambda: drawing(kind="TIFF"), "not a JPEG, PNG"),
        (lambda: phone_photo()[:100_000], "damaged"),
        (lambda: drawing(0, (3001, 3000), mode="1"), "9 in another format"),
        (lambda: drawing(0, (5001, 5000), "JPEG", "L"), "25 megapixels"),
        (lambda: drawing(0, (1, 20_001), mode="1"), "20,000 pixels a side"),
        (lambda: bytes(limits.PICTURE_BYTES + 1), "at most 15 MB"),
    ],
    ids=["empty", "SVG", "TIFF", "cut short", "large PNG", "large JPEG", "thin", "heavy"],
)
def test_anything_else_is_told_why_and_the_old_portrait_stays(qwixalted, make, message):
    ana, old = qwixalted.ana, give_portrait(qwixalted.ana)
    refusal = ana.post("upload-portrait", ana.character_id, portrait=Upload(make()))
    assert (refusal.status_code, message in refusal.text) == (422, True)
    assert Picture.objects.get() == old


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_damaged_picture_is_read_or_refused_in_words(kind):
    exif, random, refused = Image.open(BytesIO(phone_photo())).getexif(), Random(1), 0
    whole = encoded(Image.new("RGB", (24, 16), RED), kind, exif=exif)
    for _ in range(500):
        content = bytearray(whole)
        for _ in range(2):
            content[random.randrange(len(content))] = random.choice([0, 1, 2, 5, 12, 255])
        try:
            assert framed(bytes(content), PORTRAIT).startswith(b"RIFF")
        except ValidationError:
            refused += 1
    assert 0 < refused < 500


def test_a_new_portrait_has_a_new_address_and_a_removed_one_has_none(cast):
    ana = cast.ana
    old, new = give_portrait(ana), give_portrait(ana, drawing(BLUE))
    assert [ana.get("picture", picture.key).status_code for picture in (old, new)] == [404, 200]
    ana.do("remove-portrait", ana.character_id)
    assert ana.get("picture", new.key).status_code == 404
    assert "<symbol" not in ana.get("sheet", ana.character_id).text


def test_a_retired_characters_rolls_keep_their_portrait(cast):
    picture = give_portrait(cast.ana)
    cast.ana.do("retire", cast.ana.character_id)
    assert picture.key in cast.ben.get("sheet", cast.ben.character_id).text
    assert cast.ben.get("picture", picture.key).status_code == 200


def test_the_table_screens_link_opens_its_own_portraits_until_it_is_reset(qwixalted):
    tv, other = qwixalted.stranger, Cast("qwixalted")
    own, foreign = give_portrait(qwixalted.ana), give_portrait(other.ana)
    assert tv.get("picture", own.key).status_code == 404
    tv.get("watch", SCREEN.token(qwixalted.table))
    assert tv.get("picture", own.key).status_code == 200
    assert tv.get("picture", foreign.key).status_code == 404
    assert tv.client.get(other.ana.url("picture", foreign.key)).status_code == 404
    qwixalted.gm.do("reset-screen")
    assert tv.get("picture", own.key).status_code == 404


def test_a_portrait_travels_unchanged_in_a_file_and_in_a_copy(cast):
    ana, other = cast.ana, Cast(cast.table.game)
    give_portrait(ana, static())
    content, original = exported(ana), ana.character_id
    confirm(other.ben, upload(other.ben, content))
    ana.table = other.table
    confirm(ana, ana.join("Ana").get("copy", original))
    assert exported(ana) == exported(other.ben) == content
    assert other.table.pictures.count() == 2


def test_the_fullest_sheet_still_imports_with_the_largest_portrait(xceptional):
    ana, ben = xceptional.ana, xceptional.ben
    confirm(ana, upload(ana, filled_to(exported(ana), limits.FILE_BYTES)))
    give_portrait(ana, static())
    confirm(ben, upload(ben, exported(ana)))
    assert exported(ben) == exported(ana)


def test_a_file_of_version_one_imports(cast):
    confirm(cast.ben, upload(cast.ben, changed(exported(cast.ana), version=1)))
    assert exported(cast.ben) == exported(cast.ana)


def test_a_picture_pasted_into_a_file_becomes_a_portrait(qwixalted):
    ben, pasted = qwixalted.ben, f"data:image/png;base64,{b64encode(drawing()).decode()}"
    confirm(ben, upload(ben, changed(exported(ben), portrait=pasted)))
    assert json.loads(exported(ben))["portrait"].startswith("data:image/webp;base64,")


@pytest.mark.parametrize("value", ["me.png", "data:image/png;base64,AAAA", "base64,é", 7, [1]])
def test_a_bad_portrait_in_a_file_is_named(qwixalted, value):
    refusal = upload(qwixalted.ben, changed(exported(qwixalted.ana), portrait=value))
    assert (refusal.status_code, "portrait: " in text(refusal)) == (422, True)


def test_a_duplicate_of_an_npc_has_its_portrait(cast):
    (guard,) = cast.gm.add_npcs("Guard")
    cast.gm.do("upload-portrait", guard.pk, portrait=Upload(drawing()))
    cast.gm.do("duplicate-npc", guard.pk)
    first, second = Picture.objects.order_by("pk")
    assert (second.character.name, bytes(second.content)) == ("Guard 2", bytes(first.content))


def test_deleting_a_table_deletes_its_pictures(qwixalted):
    give_portrait(qwixalted.ana)
    qwixalted.gm.do("delete-table", name="The Ford")
    thirty_days_pass()
    assert not Picture.objects.exists()
