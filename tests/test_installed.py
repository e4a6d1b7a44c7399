"""The wheel, installed in a clean environment and run from a folder that is not the checkout."""

import re
import subprocess
import sys
import venv
from importlib import metadata
from io import BytesIO, TextIOWrapper
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

from sheets import management
from sheets.management.commands import serve
from tests.server import ROOT, SQLITE, environment
from tests.visitor import Visitor

pytestmark = pytest.mark.slow


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def lend_requirements(distribution, site_packages):
    """Link in what it declares and nothing else, so that no package index is needed."""
    for requirement in map(Requirement, distribution.requires or []):
        if requirement.marker and not requirement.marker.evaluate({"extra": ""}):
            continue
        needed = metadata.distribution(requirement.name)
        for name in {file.parts[0] for file in needed.files} - {"..", "__pycache__"}:
            if not (site_packages / name).exists():
                (site_packages / name).symlink_to(needed.locate_file(name))
        lend_requirements(needed, site_packages)


@pytest.fixture(scope="module")
def sixfold(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    (wheel,) = folder.glob("*.whl")
    venv.create(folder / "env", symlinks=True)
    (site_packages,) = folder.glob("env/lib/*/site-packages")
    (built,) = metadata.distributions(path=[str(wheel)])
    lend_requirements(built, site_packages)
    pip = (sys.executable, "-m", "pip", "--python", folder / "env/bin/python")
    run(*pip, "install", "--no-index", "--disable-pip-version-check", wheel, cwd=folder)
    return folder / "env/bin/sixfold"


@pytest.fixture
def at_home(tmp_path):
    """How a GM runs it: nothing configured, in a home folder with an awkward name."""
    home = tmp_path / "Zoë’s 100% home"
    home.mkdir()
    variables = environment("", HOME=str(home), DJANGO_SETTINGS_MODULE="another.project", **SQLITE)
    for name in ("SIXFOLD_DATA_DIR", "XDG_DATA_HOME", "PYTHONPATH"):
        variables.pop(name, None)
    return {"cwd": home, "env": variables}


def test_the_installed_command_serves_a_roll_and_keeps_it_in_the_users_data_folder(
    sixfold, at_home
):
    with subprocess.Popen(
        [sixfold, "--port", "0"], stdout=subprocess.PIPE, text=True, **at_home
    ) as process:
        try:
            server = SimpleNamespace(url=re.search(r"http://[\d.:]+", process.stdout.readline())[0])
            for game in ("qwixalted", "xceptional"):
                visitor = Visitor(server, game)
                visitor.roll()
                assert visitor.dice_in_log()
            assets = re.findall(r'"(/static/[^"]+)"', visitor.client.get(visitor.sheet).text)
            assert {".css", ".js"} <= {Path(asset).suffix for asset in assets}
            for asset in assets:
                visitor.client.get(asset).raise_for_status()
        finally:
            process.terminate()

    (database,) = at_home["cwd"].rglob("sixfold.sqlite3")
    assert f"Your tables are in {database.parent}\n" in run(sixfold, "--help", **at_home)
    assert database.parent != at_home["cwd"]
    run(sixfold, "backup", "tuesday.backup", **at_home)
    assert "Restored 2 tables" in run(sixfold, "restore", "tuesday.backup", **at_home)


def test_the_bare_command_serves(monkeypatch):
    commands = []
    monkeypatch.setattr(management, "execute_from_command_line", commands.append)
    monkeypatch.setattr(sys, "argv", ["sixfold"])
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "put back afterwards")
    management.main()
    assert commands == [["sixfold", "serve"]]


def test_help_lists_what_a_gm_needs_and_none_of_djangos_commands(sixfold, at_home):
    said = run(sixfold, "--help", **at_home)
    for words in ("--lan", "backup FILE", "restore FILE", "recovery_link"):
        assert words in said
    assert "makemigrations" not in said
    assert re.fullmatch(r"Sixfold \d\S+\n", run(sixfold, "--version", **at_home))


def test_a_name_that_the_console_cannot_show_does_not_stop_a_command(sixfold, at_home):
    at_home["env"] |= {"PYTHONIOENCODING": "ascii", "SIXFOLD_DATA_DIR": "竜"}
    assert r"\u7adc" in run(sixfold, "--help", **at_home)


def test_a_legacy_code_page_gets_words_in_place_of_the_qr_code():
    console = TextIOWrapper(BytesIO(), encoding="cp1252", write_through=True)
    serve.Command(stdout=console).print_qr_code("http://table.test:8000")
    assert b"cannot draw its QR code" in console.buffer.getvalue()
