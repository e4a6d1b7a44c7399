import secrets
from argparse import ArgumentParser
from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.urls import reverse

from engine.names import name_key
from sheets import tokens
from sheets.actions.seats import add_recovery_link
from sheets.models import Seat
from sheets.models.table import reachable
from sheets.site.backups import loss
from sheets.site.backups.taking import database_label
from sheets.site.failures import as_command_error


class Command(BaseCommand):
    help = "Print a link that gives a table's GM their seat back. Without a table, list the tables."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("table", nargs="?", help="The table's name or key.")

    def handle(self, *args: Any, table: str | None, **options: Any) -> None:
        failure = f"{database_label()} cannot be used ({{reason}}). Use the server’s own variables."
        with as_command_error(failure, if_damaged=failure):
            loss.refuse_if_lost()
            self.print_link(table)

    def print_link(self, table: str | None) -> None:
        gms = Seat.objects.filter(
            is_gm=True, removed=False, table__in=reachable().filter(is_demo=False)
        )
        first_gms = {gm.table_id: gm for gm in gms.select_related("table").order_by("-pk")}.values()
        if table is None:
            self.stdout.write(_format_tables(first_gms) or "There are no tables.")
            return
        found = [
            gm
            for gm in first_gms
            if name_key(table) in map(name_key, (gm.table.key, gm.table.name))
        ]
        if len(found) != 1:
            problem = "Several tables have that name" if found else "No table has that name or key"
            choices = _format_tables(found or first_gms)
            raise CommandError(f"{problem}. Give one of these keys:\n{choices}")
        token = tokens.seat_token("recovery", found[0], secrets.token_urlsafe(12))
        add_recovery_link(found[0], token)
        origin = settings.SHARED_ORIGIN or "http://127.0.0.1:8000"
        self.stdout.write(origin + reverse("take-seat", args=[token]))
        if not settings.SHARED_ORIGIN:
            self.stdout.write(f"If Sixfold is not at {origin}, put its address there instead.")
        if found[0].table.deleted_at:
            self.stdout.write("This table has been deleted. The link brings it back.")


def _format_tables(gms: Iterable[Seat]) -> str:
    return "\n".join(f"{gm.table.key}  {gm.table.name} ({_note(gm)})" for gm in gms)


def _note(gm: Seat) -> str:
    whose = f"GM: {gm.name}" if gm.runs_a_game else "a sheet alone"
    until = gm.table.kept_until
    return f"{whose}; deleted, and kept until {until:%Y-%m-%d}" if until else whose
