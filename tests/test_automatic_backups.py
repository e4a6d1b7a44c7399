"""Nothing is lost by default: the series of backups, orderly stops, and a lost database."""

import re
import shutil
import signal
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from sheets.models import Allowance, Table
from sheets.site.backups import automatic, files, loss, series
from sheets.site.backups.restoring import restore
from tests.installation import Installation, sql
from tests.released.upgrades import unpack, using
from tests.server import environment
from tests.visitor import Visitor, eventually

ROLLS = "SELECT count(*) FROM sheets_event WHERE kind = 'roll'"


@pytest.fixture(scope="module")
def played(tmp_path_factory, django_db_blocker):
    installation = Installation(tmp_path_factory.mktemp("played"))
    unpack("sixfold.sqlite3", installation.folder)
    with django_db_blocker.unblock(), using(installation):
        call_command("migrate", verbosity=0)
    return installation


@pytest.fixture
def laptop(played, tmp_path, settings, django_db_blocker):
    """A played installation, on which this process works as its server would."""
    installation = Installation(shutil.copytree(played.folder, tmp_path / "Ana's tables"))
    settings.DATA_DIR = installation.folder
    with django_db_blocker.unblock(), using(installation):
        yield installation


def backups():
    return {path: path.read_bytes() for path in series.folder().iterdir()}


def test_a_backup_is_taken_only_when_something_lasting_has_changed(laptop):
    first = automatic.back_up()
    Allowance.objects.create(key="passing")
    assert automatic.back_up() is None
    Table.objects.update(name="Later")
    second = automatic.back_up()
    assert sql(second, "SELECT DISTINCT name FROM sheets_table") == [("Later",)]
    assert series.newest_first() == [second, first]


def test_a_backup_that_has_rotted_is_passed_over_and_taken_again(laptop):
    first = automatic.back_up()
    Table.objects.update(name="Later")
    second = automatic.back_up()
    second.write_bytes(second.read_bytes().replace(b"Later", b"Lager"))
    assert series.latest() == first
    assert automatic.back_up() == series.latest() != first


def test_a_nearly_full_disk_is_reported_and_the_next_backup_works(laptop, monkeypatch, caplog):
    automatic.back_up()
    before = backups()
    Table.objects.update(name="Later")
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1_000_000))
        assert automatic.back_up() is None
    assert "the disk is nearly full" in caplog.text
    assert backups() == before
    (abandoned := series.folder() / f"{files.SCRATCH_PREFIX}of-a-crash").mkdir()
    assert automatic.back_up()
    assert not abandoned.exists()


def spoil_one_page(file):
    ((page,),) = sql(file, "SELECT rootpage FROM sqlite_master WHERE name = 'sheets_seat'")
    with file.open("r+b") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(b"?" * 4096)


LOSSES = {
    "is missing": lambda file: file.unlink(),
    "is empty": lambda file: file.write_bytes(b""),
    "is damaged": spoil_one_page,
}


@pytest.mark.parametrize("problem", LOSSES)
def test_a_lost_database_is_refused_and_never_displaces_a_backup(laptop, settings, caplog, problem):
    latest = automatic.back_up()
    settings.BACKUP_MB, before = 0, backups()
    laptop.sql("UPDATE sheets_table SET name = 'Later'")
    LOSSES[problem](laptop.file)
    assert automatic.back_up() is None
    assert problem in caplog.text
    commands = [("backup", latest), ("recovery_link",)]
    for command in commands if problem == "is damaged" else [*commands, ("migrate",)]:
        with pytest.raises(CommandError, match=f"(?s){problem}.*restore .*{latest.name}.*afresh"):
            call_command(*command)
    assert backups() == before


@pytest.mark.parametrize(
    ("sound", "spoilt"),
    [
        (b"SQLite format 3", b"SQLite format ?"),
        (b'CREATE TABLE "sheets_seat"', b'CREATE T\xe4BLE "sheets_seat"'),
        (b"0001_initial", b"0001_initi\xff\xff"),
    ],
    ids=["header", "schema", "history"],
)
def test_a_restore_mends_any_damage_and_keeps_the_damaged_file(laptop, sound, spoilt):
    latest = automatic.back_up()
    laptop.file.write_bytes(wreck := laptop.file.read_bytes().replace(sound, spoilt))
    with pytest.raises(CommandError, match=f"(?s)is damaged.*{latest.name}"):
        loss.refuse_if_lost()
    assert Path(restore(latest)).read_bytes() == wreck
    assert (Table.objects.count(), series.latest()) == (2, latest)


def test_a_database_that_another_program_has_made_anew_counts_as_empty(laptop):
    automatic.back_up()
    laptop.file.unlink()
    laptop.sql("PRAGMA journal_mode=WAL")
    with pytest.raises(CommandError, match="is empty"):
        loss.refuse_if_lost()


@pytest.mark.parametrize(
    ("megabytes", "count", "days"), [(1000, 26, 142), (0.0105, 10, 28), (0, 1, 0)]
)
def test_the_series_stays_within_its_size_and_reaches_back(
    settings, tmp_path, megabytes, count, days
):
    settings.DATA_DIR, settings.BACKUP_MB = tmp_path, megabytes
    series.folder().mkdir()
    others = {series.folder() / name for name in ("mine", "before-upgrade-20200101-000000.sqlite3")}
    for other in others:
        other.touch()
    for hours in [*range(0, 200 * 24, 24), *range(200 * 24, 201 * 24)]:
        now = datetime(2030, 1, 1, tzinfo=UTC) + timedelta(hours=hours)
        (newest := series.folder() / f"auto-{now:{series.STAMP}}.sqlite3").write_bytes(bytes(1000))
        series.thin(newest)
    kept = sorted(series.folder().glob("auto-*"))
    assert (len(kept), kept[-1]) == (count, newest)
    assert (now - series.taken_at(kept[0])).days >= days
    assert all(other.exists() for other in others)


def test_a_backup_taken_with_the_clock_set_back_is_not_thinned_away(settings, tmp_path):
    settings.DATA_DIR, settings.BACKUP_MB = tmp_path, 0
    newest = series.unused_name(series.AUTOMATIC)
    for path in (newest, newest.with_name("auto-29990101-000000.sqlite3")):
        path.write_text("rolls")
    series.thin(newest)
    assert list(series.folder().iterdir()) == [newest]


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=repr)
def test_an_orderly_stop_leaves_a_whole_file_and_a_backup(laptop, tmp_path, how):
    ((rolls,),) = laptop.sql(ROLLS)
    with laptop.server(SIXFOLD_BACKUP_MINUTES="") as server, Visitor(server) as gm:
        assert str(series.folder()) in server.output
        with gm.listening():
            gm.roll()
            server.process.send_signal(how)
            assert server.stop(how) == 0
    assert sql(shutil.copy(laptop.file, tmp_path), ROLLS) == [(rolls + 1,)]
    (backup,) = backups()
    assert f"Backed up to {backup}" in server.output
    assert sql(backup, ROLLS) == [(rolls + 1,)]


@pytest.mark.slow
def test_the_command_in_the_refusal_brings_back_what_was_backed_up_during_play(laptop, tmp_path):
    ((rolls,),) = laptop.sql(ROLLS)
    with laptop.server(SIXFOLD_BACKUP_MINUTES="0.005") as server, Visitor(server) as gm:
        gm.roll()
        eventually(lambda: series.latest() and sql(series.latest(), ROLLS) == [(rolls + 1,)])
        server.stop(signal.SIGKILL)
    laptop.file.write_bytes(wreck := b"?" * 100_000)
    refusal = laptop.manage("serve", "--port", 0)
    assert refusal.returncode == 1
    command = re.search(r"^    (.+)", refusal.stderr, re.MULTILINE)[1]
    elsewhere = environment(tmp_path / "another", SIXFOLD_DATABASE_URL="")
    subprocess.run(command, shell=True, check=True, cwd=tmp_path, env=elsewhere, timeout=60)
    assert laptop.sql(ROLLS) == [(rolls + 1,)]
    assert wreck in backups().values()
