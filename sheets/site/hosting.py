"""Settings that follow from the SIXFOLD_* variables."""

import os
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ

LOCK_WAIT_SECONDS = 2
ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[a-f0-9:]+\])(:[0-9]{1,5})?")
KEEPALIVES = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}
"""TCP keepalives for both ends. Without them a lost machine holds a thread or lock for hours."""


def amount(variable: str, default: int) -> float:
    """The number in a variable. Exits if it holds anything else."""
    value = os.environ.get(variable, "").strip() or str(default)
    if not re.fullmatch(r"[0-9]{1,7}(\.[0-9]+)?", value):
        raise SystemExit(f"{variable} must be a plain number, such as {default}.")
    return float(value)


def public_address(url: str, setting: str = "SIXFOLD_PUBLIC_URL") -> SplitResult:
    """Parse a setting into the origin that browsers send. Exits if it is malformed."""
    url = url.strip().lower().rstrip("/")
    if not ORIGIN.fullmatch(url):
        raise SystemExit(
            f"{setting} must be an address with no path, such as https://dice.example.org."
        )
    address = urlsplit(url)
    # Browsers leave the usual port out of the origin that they send.
    usual_port = {"http": ":80", "https": ":443"}[address.scheme]
    return address._replace(netloc=address.netloc.removesuffix(usual_port))


def sqlite(path: Path) -> dict[str, Any]:
    """The `DATABASES` entry for an SQLite file."""
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            # Without `fullfsync`, macOS leaves a commit in the drive's cache. Others ignore it.
            "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "timeout": LOCK_WAIT_SECONDS,
        },
    }


def postgresql(url: str) -> dict[str, Any]:
    """The `DATABASES` entry for a PostgreSQL URL. Exits if it cannot be used."""
    if not url.startswith(("postgres://", "postgresql://")):
        raise SystemExit(
            "SIXFOLD_DATABASE_URL must look like postgresql://user:password@host/name. "
            "Leave it unset to use SQLite."
        )
    if not find_spec("psycopg"):
        raise SystemExit("PostgreSQL needs its driver: install Sixfold with the postgres extra.")
    database: dict[str, Any] = environ.Env.db_url_config(url)
    session = [f"-c lock_timeout={LOCK_WAIT_SECONDS}s"]
    session += [f"-c tcp_{name}={value}" for name, value in KEEPALIVES.items()]
    options = {"connect_timeout": 3, "options": " ".join(session), **KEEPALIVES}
    return database | {
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": options | database.get("OPTIONS", {}),
    }
