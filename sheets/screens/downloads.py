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
    for lines in story.batches():
        yield "".join(
            f"\n{line.markdown(_as_text)}\n\n"
            if line.is_heading
            else f"- {line.time.astimezone(zone):%Y-%m-%d %H:%M} {line.markdown(_as_text)}\n"
            for line in lines
        )


def spreadsheet(story: Story, zone: tzinfo) -> Iterator[str]:
    # Without a byte order mark, Excel reads the file in the machine's legacy code page.
    yield "\ufeff" + _rows([[
        "Number", f"Time ({zone})", "Scene", "Kind", "By", "Character", "Skill", "Dice", "Verdict",
        "Result", "Arithmetic", "Text", "Remarks",
    ]])  # fmt: skip
    scene = FIRST_SCENE
    for lines in story.batches():
        rows = []
        for line in lines:
            scene = line.text if line.is_heading else scene
            rows.append([
                str(line.number), f"{line.time.astimezone(zone):%Y-%m-%d %H:%M:%S}", _inert(scene),
                line.kind, _inert(line.by), _inert(line.character), _inert(line.skill), line.faces,
                line.verdict, line.tally, _inert(line.arithmetic), _inert(line.text),
                ", ".join(line.tags),
            ])  # fmt: skip
        yield _rows(rows)


def _inert(typed: str) -> str:
    return _FORMULA.sub(r"\1'", typed)


def _rows(rows: list[list[str]]) -> str:
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
