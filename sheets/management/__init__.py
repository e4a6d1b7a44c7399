"""The command line."""

import io
import os
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line

from sheets.site import data_folder

SETTINGS = "sheets.site.settings"

HELP = """\
Sixfold: live character sheets for Xceptional and Qwixalted.

  sixfold                      Start, and print the address to open. Ctrl-C stops it.
  sixfold --lan                The same, and let phones on your Wi-Fi join.
  sixfold --online             The same, and let friends join from anywhere.
  sixfold --port 8001          Use another port than 8000.
  sixfold backup FILE          Save every table to a file, even during play.
  sixfold restore FILE         Bring a backup back. Stop Sixfold first.
  sixfold recovery_link TABLE  Print a link that gives a GM their seat back.
  sixfold serve --help         More ways to serve. Every command takes --help.
  sixfold --version

Your tables are in {folder}
Set SIXFOLD_DATA_DIR to keep them elsewhere."""


def main() -> None:
    """The installed `sixfold` command, for people who need not know that this is Django."""
    os.environ["DJANGO_SETTINGS_MODULE"] = SETTINGS  # Even if another project has set it.
    _escape_unprintable_output()
    args = sys.argv[1:]
    if args in (["--help"], ["-h"], ["help"]):
        print(HELP.format(folder=data_folder.location()))
    elif args in (["--version"], ["version"]):
        print(f"Sixfold {version('sixfold')}")
    elif not args or args[0].startswith("-"):
        _execute(["sixfold", "serve", *args])
    else:
        _execute(["sixfold", *args])


def manage() -> None:
    """`manage.py`, as in any Django project."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS)
    _escape_unprintable_output()
    _execute(sys.argv)


def _execute(argv: list[str]) -> None:
    try:
        execute_from_command_line(argv)
    except KeyboardInterrupt:
        raise SystemExit("Stopped before it had finished.") from None


def _escape_unprintable_output() -> None:
    """Escape characters that stdout cannot encode, instead of crashing on them.

    Redirected output on Windows is in a legacy code page, which lacks many letters of names.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
