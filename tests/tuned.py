"""A real server with some constants changed, so that a test need not wait for a limit."""

import json
import os
import sys
from importlib import import_module

from tests.server import Server


class Tuned(Server):
    """`Tuned(folder, {"limits.BODY_SECONDS": 1})`. A list gives the fields of a `Rate`."""

    program = ("-m", "tests.tuned")

    def __init__(self, data_dir, tuning, *args, **variables):
        super().__init__(data_dir, *args, TUNING=json.dumps(tuning), **variables)


if __name__ == "__main__":
    import django
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "sheets.site.settings"
    django.setup()
    for path, value in json.loads(os.environ["TUNING"]).items():
        module_name, name = path.rsplit(".", 1)
        module = import_module(f"sheets.{module_name}")
        usual = getattr(module, name)
        setattr(module, name, type(usual)(*value) if isinstance(value, list) else value)
    execute_from_command_line(sys.argv)
