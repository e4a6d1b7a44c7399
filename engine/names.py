"""Names that people type: when two are the same, and how one stands in a sentence or a sum."""

import re
from collections.abc import Iterable
from unicodedata import bidirectional, category, normalize

from engine.caching import bounded_cache

_APOSTROPHES = str.maketrans(dict.fromkeys("’‘‛ʼʻʹ′`´｀׳", "'"))
_LETTERS = str.maketrans({"ı": "i", "ø": "o\u0338", "ł": "l\u0337", "đ": "d\u0335"})
"""The capital of Turkish ı is I. The others have a stroke, which Unicode does not take off."""
_ACCENTS = re.compile("[\u0300-\u036f\u05b0-\u05bd\u05c1\u05c2\u064b-\u0655]")
"""Accents, and the vowel points of Hebrew and Arabic. Other scripts cannot spare their marks."""

_START, _END = "\u2068", "\u2069"
"""Unicode's first strong isolate, and the character that ends it."""
_CONTROLS = "\u202a-\u202e\u2066-\u2069"
_ISOLATE_OR_CONTROL = re.compile(f"({_START}[^{_CONTROLS}]*{_END})|[{_CONTROLS}]")


@bounded_cache(megabytes=4)
def name_key(name: str) -> str:
    """Equal for two names that are the same.

    It ignores letter case, spacing, invisible characters, Unicode form and the kind of apostrophe.
    """
    folded = normalize("NFKD", normalize("NFKD", name.translate(_APOSTROPHES)).casefold())
    visible = "".join(c for c in folded if not c.isspace() and category(c) != "Cf")
    return visible.translate(_LETTERS).replace("i\u0307", "i")  # İ folds to i and a second dot.


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def fitting(wanted: str, names: Iterable[str]) -> list[str]:
    """The names that are the same as `wanted`, or else those that are but for accents left off."""
    names, key = list(names), name_key(wanted)
    same = [name for name in names if name_key(name) == key]
    return same or [name for name in names if _lacks_only_accents(key, name_key(name))]


def name_meant(wanted: str, names: Iterable[str]) -> str | None:
    """The one of `names` that `wanted` stands for. None if nothing fits, or different names do."""
    found = fitting(wanted, names)
    if wanted in found:
        return wanted
    return found[0] if len(set(map(name_key, found))) == 1 else None


def _lacks_only_accents(one: str, other: str) -> bool:
    """An accent that differs was not left off: "Ban" fits "Bán", and "Bàn" does not."""
    if _unaccented(one) != _unaccented(other):
        return False
    plainer, fuller = sorted((one, other), key=len)
    rest = iter(fuller)
    return all(character in rest for character in plainer)


@bounded_cache(megabytes=2)
def _unaccented(key: str) -> str:
    return _ACCENTS.sub("", key)


def isolated(name: str) -> str:
    """A name that cannot reorder the words and numbers around it, in a page or in plain text.

    Stray direction controls are dropped. Only a name with right-to-left letters gains anything.
    """
    if name.isascii():
        return name
    kept = _ISOLATE_OR_CONTROL.sub(r"\1", name)
    exposed = _ISOLATE_OR_CONTROL.sub("", name)
    is_right_to_left = any(bidirectional(c) in ("R", "AL", "AN") for c in exposed)
    return f"{_START}{kept}{_END}" if is_right_to_left else kept


def in_a_list(names: Iterable[str]) -> str:
    return ", ".join(map(isolated, names))
