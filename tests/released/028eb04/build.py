"""Writes the files beside it, by playing both games through the routes of commit 028eb04.

Run it with a checkout of that commit as the working directory. Keys and links differ each time.
"""

import gzip
import json
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
SECRET_KEY = "only-for-the-test-data-of-028eb04"


def build(folder):
    sys.path.insert(0, str(Path.cwd()))
    os.environ.update(
        DJANGO_SETTINGS_MODULE="sheets.site.settings",
        SIXFOLD_DATA_DIR=str(folder),
        SIXFOLD_DATABASE_URL="",
        SIXFOLD_SECRET_KEY=SECRET_KEY,
    )
    import django

    django.setup()
    from django.core.management import call_command
    from evenings import QwixaltedEvening, XceptionalEvening

    call_command("migrate", verbosity=0)
    tables = {}
    for evening in (QwixaltedEvening(), XceptionalEvening()):
        evening.play()
        tables[evening.game] = evening.manifest()
        for label in ("ana", "ben"):
            exported = evening.seats["gm"].get("export", evening.ids[label]).content
            (HERE / f"{evening.game}-{label}.json").write_bytes(exported)
    manifest = json.dumps(
        {"secret_key": SECRET_KEY, "tables": tables}, ensure_ascii=False, indent=1
    )
    (HERE / "manifest.json").write_text(f"{manifest}\n", encoding="utf-8")

    call_command("backup", folder / "backup")
    with closing(sqlite3.connect(folder / "sixfold.sqlite3")) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for name in ("sixfold.sqlite3", "backup"):
        (HERE / f"{name}.gz").write_bytes(gzip.compress((folder / name).read_bytes(), mtime=0))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        build(Path(scratch))
