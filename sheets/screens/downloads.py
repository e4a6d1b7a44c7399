"""The log as a file. docs/formats.md describes both kinds."""

import csv
import html
import re
from collections.abc import Iterator
from datetime import tzinfo
from io import StringIO

from sheets.screens.story import Story

FIRST_SCENE = "Scene 1"
_MARKUP = re.compile(r"[\\`*_\[\]#|~${}]")
_FORMULA = re.compile(r"(^|;)(?=\s*[=+\-@])")
"""Where a spreadsheet could start a formula: at a cell's start, or after a ; in some locales."""


def _as_text(typed: str) -> str:
    return html.escape(_MARKUP.sub(r"\\\g<0>", typed), quote=False)


def markdown(story: Story, zone: tzinfo) -> Iterator[str]:
    yield f"# {_as_text(story.table.name)}\n\nTimes are in {zone}.\n\n## {FIRST_SCENE}\n\n"
    for entries in story.batches():
        yield "".join(
            f"\n{entry.markdown(_as_text)}\n\n"
            if entry.is_heading
            else f"- {entry.time.astimezone(zone):%Y-%m-%d %H:%M} {entry.markdown(_as_text)}\n"
            for entry in entries
        )


def spreadsheet(story: Story, zone: tzinfo) -> Iterator[str]:
    # Without a byte order mark, Excel reads the file in the machine's legacy code page.
    yield "\ufeff" + _rows([[
        "Number", f"Time ({zone})", "Scene", "Kind", "By", "Character", "Skill", "Dice", "Verdict",
        "Result", "Arithmetic", "Text", "Remarks",
    ]])  # fmt: skip
    scene = FIRST_SCENE
    for entries in story.batches():
        rows = []
        for entry in entries:
            scene = entry.subject if entry.is_heading else scene
            character, skill, text = (
                (entry.actor, entry.subject, "") if entry.style == "roll" else ("", "", entry.text)
            )
            outcome = entry.outcome
            verdict, tally = (outcome.verdict or "", outcome.tally) if outcome else ("", "")
            rows.append([
                str(entry.number), f"{entry.time.astimezone(zone):%Y-%m-%d %H:%M:%S}",
                _inert(scene), entry.style, _inert(entry.by), _inert(character), _inert(skill),
                entry.faces, verdict, tally, _inert(entry.arithmetic), _inert(text),
                _inert(", ".join(entry.remarks)),
            ])  # fmt: skip
        yield _rows(rows)


def _inert(typed: str) -> str:
    return _FORMULA.sub(r"\1'", typed)


def _rows(rows: list[list[str]]) -> str:
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
