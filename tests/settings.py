"""The product's settings, over a data folder that lasts for one run."""

import os
import tempfile

_data_folder = tempfile.TemporaryDirectory(prefix="sixfold-tests-")
os.environ["SIXFOLD_DATA_DIR"] = _data_folder.name

from sheets.site.settings import *  # noqa: E402, F403

# A file, not memory, so that threads lock each other as they do in play.
if "sqlite" in DATABASES["default"]["ENGINE"]:  # noqa: F405
    DATABASES["default"]["TEST"] = {"NAME": f"{_data_folder.name}/test.sqlite3"}  # noqa: F405
