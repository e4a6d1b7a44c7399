"""Backups, restores and upgrades, through the real commands, on both databases."""

import re
import shutil
import signal
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from types import SimpleNamespace

import psycopg
import pytest

from tests.faults import with_little_room
from tests.installation import Installation, sql
from tests.photos import drawing
from tests.released.tables import MANIFEST
from tests.released.upgrades import unpack
from tests.server import ROOT, Server
from tests.visitor import Visitor

pytestmark = pytest.mark.slow

NEXT_MIGRATION = """
from django.db import migrations, models

def rename(apps, schema_editor):
    renamed = models.functions.Concat("name", models.Value("!"))
    apps.get_model("sheets", "Table").objects.update(name=renamed)
    apps.get_model("sheets", "Omen").objects.create()

class Migration(migrations.Migration):
    dependencies = [("sheets", "{latest}")]
    operations = [
        migrations.CreateModel("Omen", [("id", models.BigAutoField(primary_key=True))]),
        migrations.RunPython(rename),
    ]
"""


def kept_in(output):
    return output.split("kept in ")[1].splitlines()[0]


def start_campaign(gm):
    """The scenes and handouts are the installation's first, so their ids are known."""
    gm.post(f"{gm.table}prepare/adventure/")
    gm.client.post(f"{gm.table}handouts/1/picture/", files={"picture": drawing()})
    for path in ("handouts/1/show", "prepare/1/begin", "prepare/2/begin", "prepare/3/begin"):
        gm.post(f"{gm.table}{path}/").raise_for_status()
    gm.post(f"{gm.table}sessions/name/", number=1, name="The crossing")
    gm.post(f"{gm.table}notes/write/", text="We owe the ferryman.")


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """An evening of each game, its backup, and the server killed with rolls still in the WAL."""
    folder = tmp_path_factory.mktemp("played")
    source, backup = Installation(folder / "data"), folder / "evening.backup"
    with source.server() as server:
        visitors = [Visitor(server, game) for game in ("qwixalted", "xceptional")]
        for visitor in visitors * 3:
            visitor.roll()
        visitors[0].client.post(f"{visitors[0].sheet}picture/", files={"portrait": drawing()})
        start_campaign(visitors[1])
        dice = [visitor.dice_in_log() for visitor in visitors]
        source.run("backup", backup)
        rows = source.rows()
        server.stop(signal.SIGKILL)
    assert all(dice)
    assert sql(backup, "SELECT count(*) FROM sheets_picture") == [(2,)]
    for table in ("preparedscene_cast", "clock", "sessionname", "partynotes"):
        assert sql(backup, f"SELECT * FROM sheets_{table}")
    assert Path(f"{source.file}-wal").stat().st_size
    return SimpleNamespace(source=source, backup=backup, rows=rows, visitors=visitors, dice=dice)


@pytest.fixture
def laptop(tmp_path):
    return Installation(tmp_path / "laptop")


@pytest.fixture
def hosted(tmp_path, postgres):
    return Installation(tmp_path / "hosted", postgres.new_database())


@pytest.fixture(params=["laptop", "hosted"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def crashed(laptop, played):
    shutil.copytree(played.source.folder, laptop.folder, ignore=shutil.ignore_patterns("static"))
    return laptop


@pytest.fixture(scope="module")
def next_release(tmp_path_factory):
    """The variables that make Sixfold a release with one more migration."""
    folder = tmp_path_factory.mktemp("release")
    steps = shutil.copytree(ROOT / "sheets/migrations", folder / "next_migrations")
    latest = max(steps.glob("0*.py")).stem
    (steps / "9999_next.py").write_text(NEXT_MIGRATION.format(latest=latest))
    (folder / "next_settings.py").write_text(
        "from sheets.site.settings import *\nMIGRATION_MODULES = {'sheets': 'next_migrations'}"
    )
    return {"PYTHONPATH": str(folder), "DJANGO_SETTINGS_MODULE": "next_settings"}


def test_after_a_restore_in_a_new_place_browsers_keep_their_seats_and_play_on(played, either):
    assert either.run("restore", played.backup) == f"Restored 2 tables from {played.backup}\n"
    assert either.rows() == played.rows
    with either.server() as server:
        for visitor, dice in zip(played.visitors, played.dice, strict=True):
            assert visitor.dice_in_log(server) == dice
            visitor.roll(server)
            assert len(visitor.dice_in_log(server)) > len(dice)
        Visitor(server, "xceptional").roll().raise_for_status()


def test_a_backup_of_postgresql_restores_into_sqlite(played, hosted, laptop, tmp_path):
    hosted.run("restore", played.backup)
    hosted.run("backup", tmp_path / "moved")
    laptop.run("restore", tmp_path / "moved")
    assert laptop.rows() == played.rows


def test_a_backup_taken_during_play_is_of_one_moment(either, tmp_path):
    done, backup = Event(), tmp_path / "out" / "backup"
    backup.parent.mkdir()

    def play(visitor):
        while not done.is_set():
            visitor.roll().raise_for_status()

    with either.server(SIXFOLD_RATE_FACTOR="1000") as server, ThreadPoolExecutor() as pool:
        playing = pool.submit(play, Visitor(server))
        try:
            either.run("backup", backup)
        finally:
            done.set()
        playing.result()

    ((events,),) = sql(backup, "SELECT count(*) FROM sheets_event")
    assert events > 1
    assert sql(backup, "SELECT last_event FROM sheets_table") == [(events,)]
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert list(backup.parent.iterdir()) == [backup]


def test_a_backup_of_postgresql_leaves_out_what_is_committed_while_it_reads(
    played, hosted, tmp_path
):
    hosted.run("restore", played.backup)
    with ThreadPoolExecutor() as pool, psycopg.connect(hosted.url) as writer:
        writer.execute("LOCK sheets_table")
        writer.execute("UPDATE sheets_table SET name = 'Later'")
        backing_up = pool.submit(hosted.run, "backup", tmp_path / "backup")
        waiting = "SELECT pg_sleep(.02), EXISTS (SELECT FROM pg_locks WHERE NOT granted)"
        while not writer.execute(waiting).fetchone()[1]:
            assert not backing_up.done()
    backing_up.result()
    assert sql(tmp_path / "backup", "SELECT name FROM sheets_table") == [("Tuesdays",)] * 2


def test_a_backup_replaces_an_older_backup_and_nothing_else(played, crashed, tmp_path):
    notes, link, older = tmp_path / "notes", tmp_path / "link", tmp_path / "older"
    notes.write_text("The duke did it.")
    link.symlink_to(crashed.file)
    for target in (notes, played.source.file, link, f"{crashed.file}-journal"):
        assert "Choose another name" in crashed.refusal("backup", target)
    assert "is a folder" in crashed.refusal("backup", tmp_path)
    assert "Cannot back up" in crashed.refusal("backup", tmp_path / "nowhere" / "backup")
    assert notes.read_text() == "The duke did it."

    shutil.copy(played.backup, older)
    crashed.sql("UPDATE sheets_table SET name = 'Later'")
    crashed.run("backup", older)
    assert sql(older, "SELECT DISTINCT name FROM sheets_table") == [("Later",)]


def test_an_empty_or_broken_database_never_replaces_a_good_backup(played, either, tmp_path):
    good = Path(shutil.copy(played.backup, tmp_path))
    assert "nothing to back up" in either.refusal("backup", good)
    either.run("restore", good)
    either.sql("DROP TABLE sheets_weapon")
    assert "is damaged" in either.refusal("backup", good)
    assert good.read_bytes() == played.backup.read_bytes()


def test_a_backup_or_restore_that_runs_out_of_room_changes_nothing(played, either, tmp_path):
    good = Path(shutil.copy(played.backup, tmp_path))
    either.run("restore", good)
    either.sql("UPDATE sheets_table SET name = 'Later'")
    rows = either.rows()

    assert "Cannot back up" in either.refusal("backup", good, prepare=with_little_room)
    assert "Cannot restore" in either.refusal("restore", good, prepare=with_little_room)

    assert (good.read_bytes(), either.rows()) == (played.backup.read_bytes(), rows)
    assert list(tmp_path.rglob(".sixfold-*")) == []


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda whole: whole[: len(whole) // 2], "is damaged"),
        (lambda whole: whole.replace(b"Tuesdays", b"Tuesdayz"), "is damaged"),
        (lambda whole: b"", "not a Sixfold backup"),
        (lambda whole: b'{"format": "sixfold-character"}', "not a Sixfold backup"),
    ],
    ids=["cut short", "one letter changed", "empty", "a character"],
)
def test_a_bad_file_is_refused_and_changes_nothing(played, crashed, tmp_path, spoil, words):
    (tmp_path / "bad").write_bytes(spoil(played.backup.read_bytes()))
    assert words in crashed.refusal("restore", tmp_path / "bad")
    assert crashed.sql("SELECT name FROM sheets_table") == [("Tuesdays",)] * 2


def test_another_programs_database_or_a_missing_file_is_refused(laptop, tmp_path):
    assert "There is no file" in laptop.refusal("restore", tmp_path / "other")
    sql(tmp_path / "other", "CREATE TABLE bookmarks (url)")
    assert "not a Sixfold backup" in laptop.refusal("restore", tmp_path / "other")


def test_a_crashed_installations_own_database_restores_with_its_last_rolls(
    played, crashed, tmp_path
):
    elsewhere = Installation(tmp_path / "elsewhere")
    elsewhere.run("restore", crashed.file)
    assert elsewhere.rows() == played.rows


def test_a_restore_is_refused_until_every_server_is_stopped_or_dead(played, either):
    other_machine = Installation(either.folder.with_name("other"), either.url)
    restorer = other_machine if either.url else either
    with either.server() as server:
        with either.server():
            pass
        assert "Stop every server" in restorer.refusal("restore", played.backup)
        server.stop(signal.SIGKILL)
    restorer.run("restore", played.backup)


def test_a_server_still_stops_a_restore_after_postgresql_restarts(played, hosted, postgres):
    listeners = "SELECT FROM pg_stat_activity WHERE query LIKE 'LISTEN %'"
    with hosted.server():
        postgres.restart()
        assert any(
            hosted.sql(f"SELECT EXISTS ({listeners}), pg_sleep(.1)")[0][0] for _ in range(300)
        )
        assert "Stop every server" in hosted.refusal("restore", played.backup)


def test_the_development_server_stops_a_restore_too(played, crashed):
    class Development(Server):
        def command(self):
            return ["runserver", "--noreload", "127.0.0.1:0"]

    with crashed.server(Development):
        assert "Stop every server" in crashed.refusal("restore", played.backup)


def test_a_restore_can_be_undone_with_what_it_kept(played, either):
    either.run("restore", played.backup)
    either.sql("UPDATE sheets_table SET name = 'Later'")
    kept = kept_in(either.run("restore", played.backup))
    assert either.sql("SELECT name FROM sheets_table") == [("Tuesdays",)] * 2
    either.run("restore", kept)
    assert either.sql("SELECT name FROM sheets_table") == [("Later",)] * 2


def test_a_stale_journal_is_kept_and_not_replayed_over_a_restore(played, crashed, tmp_path):
    older = shutil.copy(played.backup, tmp_path / "older")
    sql(older, "UPDATE sheets_table SET name = 'Earlier'")
    sql(older, "PRAGMA user_version = 0")
    crashed.file.unlink()
    journal = Path(f"{crashed.file}-wal").read_bytes()
    kept = kept_in(crashed.run("restore", older))
    assert crashed.sql("SELECT name FROM sheets_table") == [("Earlier",)] * 2
    assert Path(kept).read_bytes() == journal


@pytest.mark.parametrize("intact", [0, 65536], ids=["all of it", "all but its start"])
def test_a_damaged_database_is_not_served_and_a_restore_mends_it(played, crashed, intact):
    crashed.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    whole = crashed.file.read_bytes()
    wreck = whole[:intact].ljust(len(whole), b"?")
    crashed.file.write_bytes(wreck)
    assert "is damaged" in crashed.refusal("serve", "--port", 0)
    assert Path(kept_in(crashed.run("restore", played.backup))).read_bytes() == wreck
    assert crashed.rows() == played.rows


def test_a_restore_mends_postgresql_with_a_table_missing(played, hosted):
    hosted.run("restore", played.backup)
    hosted.sql("DROP TABLE sheets_weapon")
    assert "is damaged" in hosted.refusal("serve", "--port", 0)
    schema = kept_in(hosted.run("restore", played.backup)).split()[-1]
    assert hosted.rows() == played.rows
    assert hosted.sql(f"SELECT count(*) FROM {schema}.sheets_table") == [(2,)]


def test_an_upgrade_backs_sqlite_up_first_and_only_then(crashed, next_release):
    with crashed.server(**next_release) as server:
        kept = kept_in(server.output)
        with server.stopped():
            pass
    assert crashed.sql("SELECT name FROM sheets_table") == [("Tuesdays!",)] * 2
    assert sql(kept, "SELECT name FROM sheets_table") == [("Tuesdays",)] * 2
    assert list((crashed.folder / "backups").iterdir()) == [Path(kept)]


def test_a_later_release_takes_old_backups_and_an_earlier_one_refuses_its_data(
    played, either, next_release, tmp_path
):
    either.run("restore", played.backup)
    either.run("backup", tmp_path / "old", **next_release)
    either.run("restore", tmp_path / "old", **next_release)
    assert either.sql("SELECT name FROM sheets_table") == [("Tuesdays!",)] * 2
    assert either.sql("SELECT count(*) FROM sheets_omen") == [(1,)]
    either.run("backup", tmp_path / "new", **next_release)

    assert "newer release" in either.refusal("serve", "--port", 0)
    assert "newer release" in either.refusal("restore", tmp_path / "new")
    either.run("restore", tmp_path / "old")
    assert either.rows() == played.rows


def test_machines_that_start_together_migrate_once(hosted, tmp_path):
    servers = [Installation(tmp_path / name, hosted.url).server() for name in "abc"]
    try:
        with ThreadPoolExecutor() as pool:
            list(pool.map(Server.start, servers))
    finally:
        for server in servers:
            server.stop()
    assert hosted.sql("SELECT count(*) - count(DISTINCT name) FROM django_migrations") == [(0,)]


def test_a_recovery_link_from_the_wrong_database_gets_one_line(either):
    assert "Use the server’s own variables" in either.refusal("recovery_link")


def test_an_unreachable_database_gets_one_line_without_its_password(played, postgres, tmp_path):
    nowhere = Installation(tmp_path / "data", postgres.url)
    commands = [("serve", "--port", 0), ("backup", tmp_path / "b"), ("restore", played.backup)]
    with postgres.stopped():
        lines = [nowhere.refusal(*command) for command in commands]
    for line in lines:
        assert "Connection refused" in line
        assert postgres.password not in line


def test_links_shared_in_each_place_survive_one_restore_after_another(tmp_path):
    then = MANIFEST["tables"]["qwixalted"]
    links = {then["invite"], then["screen"], then["recovery"]["gm"]}
    backup = unpack("backup", tmp_path)
    for place in range(3):
        laptop = Installation(tmp_path / str(place))
        laptop.run("restore", backup)
        with laptop.server(SIXFOLD_BACKUP_MINUTES="") as server, Visitor(server) as gm:
            assert {gm.client.get(link).status_code for link in links} == {200}
            table = gm.client.post(then["recovery"]["gm"]).headers["Location"]
            settings = gm.client.get(f"{table}settings/").text
            links.update(re.findall(r"/(?:join|watch)/\w+/\w+/", settings))
        (backup,) = laptop.folder.glob("backups/*")
    assert len(links) == 3 + 3 * 2
