from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from sheets.models import Table
from sheets.site.backups.restoring import restore


class Command(BaseCommand):
    help = "Replace every table with those in a backup, keeping a copy. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="A file that the backup command wrote.")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        kept = restore(Path(file).expanduser())
        tables = Table.objects.filter(is_demo=False, deleted_at=None).count()
        self.stdout.write(f"Restored {tables} table{'' if tables == 1 else 's'} from {file}")
        if kept:
            self.stdout.write(f"What was here before is kept in {kept}")
