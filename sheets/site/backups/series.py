"""The backups folder: naming its files, finding the latest, and thinning the automatic ones."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime
from itertools import chain, count, zip_longest
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from sheets.site.backups import files

AUTOMATIC = "auto"
STAMP = "%Y%m%d-%H%M%S"
NAME = re.compile(r"(?P<occasion>[a-z-]+)-(?P<stamp>\d{8}-\d{6})(-\d+)?\.sqlite3")
PERIODS = {STAMP: 3, "%Y%m%d-%H": 12, "%Y%m%d": 7, "%G%V": 5, "%Y%m": 6}
"""For seconds, hours, days, weeks and months: how many of the latest keep their last backup."""


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def unused_name(occasion: str) -> Path:
    """A free path in the folder, named after the occasion and the time."""
    folder().mkdir(mode=0o700, exist_ok=True)
    stem = f"{occasion}-{timezone.now():{STAMP}}"
    paths = (folder() / f"{stem}{f'-{n}' if n > 1 else ''}.sqlite3" for n in count(1))
    return next(path for path in paths if not path.exists())


def taken_at(path: Path) -> datetime:
    """The time in a backup's name, which outlasts copying, or else that of its last change."""
    if named := NAME.fullmatch(path.name):
        with suppress(ValueError):
            return datetime.strptime(named["stamp"], STAMP).replace(tzinfo=UTC)
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)


def newest_first() -> list[Path]:
    """Every backup in the folder, and every file that is named like one, whole or not."""
    found = (path for path in folder().glob("*") if path.is_file())
    backups = (path for path in found if NAME.fullmatch(path.name) or _is_whole(path))
    return sorted(backups, key=lambda path: (taken_at(path), path.stat().st_mtime), reverse=True)


def latest() -> Path | None:
    """The newest backup that is whole."""
    return next(filter(_is_whole, newest_first()), None)


def thin(newest: Path) -> None:
    """Delete the automatic backups that are not worth their room. `newest` was just checked."""
    older = {
        path: path.stat().st_size
        for path in newest_first()
        if path != newest and (named := NAME.fullmatch(path.name)) and named[1] == AUTOMATIC
    }
    room = settings.BACKUP_MB * 1_000_000 - newest.stat().st_size
    for path in _by_worth(older):
        if older[path] <= room:
            room -= older.pop(path)
    for path in older:
        path.unlink()


def _by_worth(backups: Collection[Path]) -> list[Path]:
    """The last backup of each period. Hours to months take turns, so that a few still reach far."""
    columns = []
    for period, most in PERIODS.items():
        last: dict[str, Path] = {}
        for path in backups:
            last.setdefault(taken_at(path).strftime(period), path)
        columns.append(list(last.values())[:most])
    return list(dict.fromkeys(filter(None, chain(*zip_longest(*columns)))))


def _is_whole(path: Path) -> bool:
    try:
        return files.is_backup(path) and not files.is_altered(path)
    except OSError:
        return False
