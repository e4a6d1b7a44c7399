"""The type checker names each place that a new kind of event must be handled."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
PLACES = {f"sheets/events/{name}.py" for name in ("wording", "redaction", "corrections")}


@pytest.mark.slow
def test_a_new_kind_of_event_fails_mypy_until_it_is_worded_redacted_and_corrected(tmp_path):
    for package in ("engine", "sheets"):
        shutil.copytree(PROJECT / package, tmp_path / package)
    shutil.copy(PROJECT / "pyproject.toml", tmp_path)
    kinds = tmp_path / "sheets/events/kinds.py"
    new_kind = "@dataclass(frozen=True)\nclass Omen:\n    pass\n\n\nLogged = (\n    Omen |"
    kinds.write_text(kinds.read_text().replace("Logged = (", new_kind))
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", *PLACES], cwd=tmp_path, capture_output=True, text=True
    )
    named = {line.split(":")[0] for line in checked.stdout.splitlines() if '"Omen"' in line}
    assert named >= PLACES, checked.stdout + checked.stderr
