"""The folder that holds the database and the secret key."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs


def location() -> Path:
    chosen = os.environ.get("SIXFOLD_DATA_DIR")
    folder = chosen or platformdirs.user_data_dir("sixfold", appauthor=False)
    return Path(folder).expanduser().absolute()


def prepare(folder: Path) -> str:
    """Make the folder if it is new, and return its secret key. Exits if it cannot be written."""
    key_file = folder / "secret_key"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        if not key_file.exists() or not key_file.stat().st_size:
            key_file.touch(mode=0o600)
            key_file.write_text(secrets.token_urlsafe(50))
        return key_file.read_text().strip()
    except OSError as error:
        raise SystemExit(
            f"Cannot write to the data folder {folder} ({error.strerror}). "
            "Set SIXFOLD_DATA_DIR to a folder that you can write to."
        ) from None
