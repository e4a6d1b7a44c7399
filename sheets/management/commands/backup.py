from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from sheets.site.backups import loss
from sheets.site.backups.taking import back_up
from sheets.site.failures import as_command_error


class Command(BaseCommand):
    help = "Copy every table, seat and roll into one file. People can play meanwhile."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="A new file, or an older backup to replace.")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        target = Path(file).expanduser()
        failure = f"Cannot back up to {target} ({{reason}})."
        with as_command_error(failure, if_damaged=failure):
            loss.refuse_if_lost()
        back_up(target)
        self.stdout.write(f"Backed up to {target.resolve()}")
