"""Everyone's face: a colour and an emblem that follow from their name, under any portrait."""

import re
from hashlib import sha256
from math import cos, pi, sin

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from engine.caching import bounded_cache

COLOURS = 10
"""`faces.css` has a class for each."""


def _traits(name: str) -> bytes:
    """Those of a band, such as "Marine 1" and "Marine 2", look alike."""
    return sha256(re.sub(r" \d+$", "", name).encode()).digest()


def colour_of(name: str, is_foe: bool) -> str:
    """The classes that give an element this character's colour."""
    return f"c{_traits(name)[0] % COLOURS}{' foe' * is_foe}"


@bounded_cache(megabytes=2)
def face(game: str, name: str, is_foe: bool, character_id: int | str | None) -> SafeString:
    _, points, waist, heart, *_ = _traits(name)
    context = {
        "classes": colour_of(name, is_foe),
        "is_foe": is_foe,
        "character_id": character_id,
        "initial": next((letter for letter in name if letter.isalnum()), name[:1]),
        "star": _star(3 + points % 7, (4, 6, 8)[waist % 3]),
        "heart": heart % 3 + 1,
    }
    return render_to_string(f"{game}/face.html", context)


def _star(points: int, waist: int) -> str:
    """A star's corners, in a 40 × 40 square."""
    corners = ((step * pi / points, waist if step % 2 else 15) for step in range(points * 2))
    return " ".join(f"{20 + r * sin(a):.0f},{20 - r * cos(a):.0f}" for a, r in corners)
