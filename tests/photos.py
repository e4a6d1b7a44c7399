"""Pictures to upload."""

from functools import cache
from io import BytesIO
from random import Random

from PIL import ExifTags, Image

RED, BLUE = (220, 30, 30), (30, 30, 220)
PLACE = "Harbour Street 12"


class Upload:
    """A file that the test client can post any number of times."""

    name = "photo.jpg"

    def __init__(self, content):
        self.content = content

    def read(self):
        return self.content


def encoded(image, kind, **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def drawing(colour=RED, size=(40, 40), kind="PNG", mode="RGB"):
    return encoded(Image.new(mode, size, colour), kind)


@cache
def phone_photo():
    """12 grainy megapixels, stored sideways, with a location. Upright, it is red above blue."""
    image = Image.new("RGB", (4032, 3024), BLUE)
    image.paste(RED, (0, 0, 2016, 3024))
    grain = Image.frombytes("L", image.size, Random(1).randbytes(4032 * 3024)).convert("RGB")
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: PLACE}
    return encoded(Image.blend(image, grain, 0.12), "JPEG", quality=90, exif=exif)


def colour_at(content, across, down):
    """Red, blue or neither, at a fraction of the way across and down a picture."""
    image = Image.open(BytesIO(content)).convert("RGB")
    red, _, blue = image.getpixel((int(image.width * across), int(image.height * down)))
    return RED if red > blue + 100 else BLUE if blue > red + 100 else None
