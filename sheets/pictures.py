"""Turning an uploaded file into a small WebP picture that holds nothing but its pixels."""

import threading
from dataclasses import dataclass
from io import BytesIO

from django.core.exceptions import ValidationError
from PIL import Image, ImageOps
from PIL.JpegImagePlugin import JpegImageFile

from sheets import limits

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MEDIA_TYPE = "image/webp"
BACKGROUND = "#d8d8d8"
"""What shows through a transparent picture."""
MOST_SCANS = 100
"""A progressive JPEG has about ten, and each is a pass over all its pixels."""

TOO_LARGE = f"A picture can be at most {limits.PICTURE_BYTES // 10**6} MB."
TOO_MANY_PIXELS = (
    f"A picture can have at most {limits.JPEG_PIXELS // 10**6} megapixels as a JPEG, "
    f"or {limits.PICTURE_PIXELS // 10**6} in another format. Save a smaller copy."
)
UNREADABLE = "That is not a JPEG, PNG, WebP or GIF picture, or it is damaged."

_decoding = threading.Lock()
"""With one picture at a time, the limits on pixels also limit a process's memory."""


@dataclass(frozen=True)
class Frame:
    """The size that pictures are kept at, for one use."""

    side: int
    is_square: bool
    most_bytes: int
    """A picture that already has this frame's form is kept as it is, up to this size."""


PORTRAIT = Frame(side=320, is_square=True, most_bytes=100_000)
HANDOUT = Frame(side=1600, is_square=False, most_bytes=1_000_000)


def framed(content: bytes, frame: Frame) -> bytes:
    """The picture upright and small, or a ValidationError. Too slow to call inside an action."""
    if len(content) > limits.PICTURE_BYTES:
        raise ValidationError(TOO_LARGE)
    try:
        with _decoding, Image.open(BytesIO(content), formats=FORMATS) as image:
            _check_cost(image, content)
            image.draft(None, (frame.side * 2, frame.side * 2))
            image.load()
            return content if _is_framed(image, content, frame) else _encode(image, frame)
    except ValidationError:
        raise
    except Image.DecompressionBombError:
        raise ValidationError(TOO_MANY_PIXELS) from None
    except Exception:  # Pillow has no one exception for a damaged file.
        raise ValidationError(UNREADABLE) from None


def _check_cost(image: Image.Image, content: bytes) -> None:
    """Judge a picture by its header. Only a JPEG can be decoded at a fraction of its size."""
    most = limits.JPEG_PIXELS if isinstance(image, JpegImageFile) else limits.PICTURE_PIXELS
    if image.width * image.height > most:
        raise ValidationError(TOO_MANY_PIXELS)
    if max(image.size) > limits.PICTURE_SIDE:
        raise ValidationError(f"A picture can be at most {limits.PICTURE_SIDE:,} pixels a side.")
    if image.info.get("progressive") and content.count(b"\xff\xda") > MOST_SCANS:
        raise ValidationError(UNREADABLE)


def _is_framed(image: Image.Image, content: bytes, frame: Frame) -> bool:
    """Whether it is like one of our own, which would blur a little each time it was imported."""
    only_pixels = content[12:20] == b"VP8 " + max(len(content) - 20, 0).to_bytes(4, "little")
    fits = max(image.size) <= frame.side and (image.width == image.height or not frame.is_square)
    return image.format == "WEBP" and only_pixels and fits and len(content) <= frame.most_bytes


def _encode(image: Image.Image, frame: Frame) -> bytes:
    if image.mode == "I;16":  # Converting would clip it to white.
        image = image.point(lambda level: level / 257)
    small = image.convert("RGBA")
    shrink = min(1, frame.side / (min if frame.is_square else max)(small.size))
    size = max(1, round(small.width * shrink)), max(1, round(small.height * shrink))
    upright = ImageOps.exif_transpose(small.resize(size, Image.Resampling.LANCZOS))
    if frame.is_square:
        # In an upright picture, the face is usually above the middle.
        upright = ImageOps.fit(upright, (min(size), min(size)), centering=(0.5, 0.25))
    flat, encoded = Image.new("RGB", upright.size, BACKGROUND), BytesIO()
    flat.paste(upright, mask=upright)
    flat.save(encoded, "WEBP", quality=82)
    return encoded.getvalue()
