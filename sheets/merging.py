"""Joining two people's changes to one text, word by word."""

import re
from difflib import Match, SequenceMatcher
from typing import NamedTuple

from merge3 import Merge3

_WORD = re.compile(r"\w+|.", re.DOTALL)


class Merged(NamedTuple):
    """Both hold every change that fits. They differ only where the two people clashed."""

    mine: str
    theirs: str


class _Matcher(SequenceMatcher[str]):
    """Stops looking for common words once that has cost too much, since a merge holds the write
    lock and repetitive text can take minutes. What is left counts as changed."""

    b2j: dict[str, list[int]]
    steps_left = 500_000

    def find_longest_match(
        self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None
    ) -> Match:
        if self.steps_left > 0:
            words = self.a[alo:ahi]  # type: ignore[attr-defined]
            self.steps_left -= sum(1 + len(self.b2j.get(word, ())) for word in words)
        if self.steps_left <= 0:
            return Match(alo, blo, 0)
        return super().find_longest_match(alo, ahi, blo, bhi)


def merge(base: str, mine: str, theirs: str) -> Merged:
    if base in (mine, theirs) or mine == theirs:
        changed = theirs if mine == base else mine
        return Merged(changed, changed)
    pieces = []
    was, a, b = map(_WORD.findall, (base, mine, theirs))
    merger = Merge3(was, a, b, sequence_matcher=_Matcher)  # type: ignore[arg-type]
    for kind, *sides in merger.merge_groups():
        words = [list(side) for side in sides]
        if kind != "conflict":
            pieces.append(Merged("".join(words[0]), "".join(words[0])))
        elif (both := _side_by_side(*words)) is not None:
            pieces.append(Merged(both, both))
        else:
            pieces.append(Merged("".join(words[1]), "".join(words[2])))
    return Merged(*map("".join, zip(*pieces, strict=True)))


def _side_by_side(base: list[str], mine: list[str], theirs: list[str]) -> str | None:
    """Changes that only touch are a conflict to merge3. If one just adds words, both can stay."""
    if not base:
        return _both_added("".join(theirs), "".join(mine))
    for adder, other in ((mine, theirs), (theirs, mine)):
        if adder[: len(base)] == base:
            return "".join(other + adder[len(base) :])
        if adder[-len(base) :] == base:
            return "".join(adder[: -len(base)] + other)
    return None


def _both_added(first: str, second: str) -> str:
    if first.startswith(second) or second.startswith(first):
        return max(first, second, key=len)
    # What carries a line on goes before what starts a new one.
    if first.startswith("\n") and not second.startswith("\n"):
        first, second = second, first
    run_together = not (first[-1].isspace() or second[0].isspace())
    return first + "\n" * run_together + second
