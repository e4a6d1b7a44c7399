import re
from argparse import ArgumentParser
from io import StringIO
from typing import Any

import ifaddr
import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from sheets.site import assets, database, launch, network, server, tunnel
from sheets.site.backups import automatic, series


class Command(BaseCommand):
    help = "Prepare the database and serve Sixfold."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--lan",
            nargs="?",
            const="",
            metavar="ADDRESS",
            help="Let phones on the home network join, at ADDRESS if the one found is wrong.",
        )
        parser.add_argument(
            "--host", default="127.0.0.1", help="The address to listen on, for a proxy elsewhere."
        )
        parser.add_argument("--workers", type=int, default=1, help="Processes, on PostgreSQL.")
        tunnel.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        lan, workers = options["lan"], options["workers"]
        self.validate_options(lan, workers)
        tunnel.validate(options)
        addresses = [] if lan is None else [lan] if lan else self.find_addresses()
        host = "0.0.0.0" if addresses else options["host"]
        listening = server.listen(host, options["port"])
        port = listening.getsockname()[1]
        overrides = assets.production_settings()
        if addresses:
            # Any host is allowed, since routers give a computer names that it cannot know.
            # That is safe: a page under another site's name is sent no seat's cookie.
            overrides["ALLOWED_HOSTS"] = ["*"]
            overrides["SHARED_ORIGIN"] = settings.SHARED_ORIGIN or f"http://{addresses[0]}:{port}"
        launch.apply_overrides(overrides)
        with database.in_service() as kept:
            if kept:
                self.stdout.write(f"Upgraded the database. The old one is kept in {kept}")
            assets.collect()
            with database.looked_after(self.say), tunnel.opened(options, self.say) as opened:
                self.print_banner(host, port, addresses, opened)
                sockets = [listening, opened.listening] if opened else [listening]
                if workers > 1:
                    launch.supervise(
                        workers, sockets, overrides | (opened.overrides if opened else {})
                    )
                else:
                    server.serve(*sockets)

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()

    def validate_options(self, lan: str | None, workers: int) -> None:
        if lan and not re.fullmatch(r"[a-z0-9.-]+", lan, re.IGNORECASE):
            raise CommandError("--lan takes only an address or a host name, such as 192.168.1.20.")
        if lan is not None and settings.SECURE_SSL_REDIRECT:
            raise CommandError("--lan serves plain HTTP. Unset SIXFOLD_PUBLIC_URL, or use --host.")
        if workers > 1 and connection.vendor != "postgresql":
            raise CommandError("Several workers need PostgreSQL. Set SIXFOLD_DATABASE_URL.")

    def find_addresses(self) -> list[str]:
        addresses = network.lan_addresses(ifaddr.get_adapters())
        if not addresses:
            raise CommandError("This computer is on no network. Connect it, or leave out --lan.")
        return addresses

    def print_banner(
        self, host: str, port: int, addresses: list[str], opened: tunnel.Tunnel | None
    ) -> None:
        here = "127.0.0.1" if host == "0.0.0.0" else f"[{host}]" if ":" in host else host
        self.stdout.write(f"Sixfold is at http://{here}:{port}/")
        if settings.SHARED_ORIGIN and not addresses:
            self.stdout.write(f"Its public address is {settings.SHARED_ORIGIN}/")
            if opened:
                self.print_qr_code(settings.SHARED_ORIGIN)
                self.stdout.write("\n".join(opened.advice))
            elif not settings.TRUSTED_PROXIES:
                self.stdout.write(
                    "Behind a proxy, set SIXFOLD_TRUSTED_PROXIES, or all visitors share one limit."
                )
        if addresses:
            self.stdout.write(f"Phones on this network use {settings.SHARED_ORIGIN}/")
            self.print_qr_code(settings.SHARED_ORIGIN)
        for other in addresses[1:]:
            self.stdout.write(f"If they cannot reach it, try --lan {other}")
        where = "PostgreSQL" if connection.vendor == "postgresql" else settings.DATA_DIR
        self.stdout.write(f"Its data is in {where}. Ctrl-C stops it.")
        if automatic.is_on():
            self.stdout.write(f"It backs itself up to {series.folder()}")
        self.stdout.flush()

    def print_qr_code(self, address: str) -> None:
        code = StringIO()
        segno.make(address, micro=False).terminal(code, compact=True)
        try:
            code.getvalue().encode(self.stdout.encoding or "utf-8")
        except UnicodeEncodeError:
            self.stdout.write("This console cannot draw its QR code. The GM's screen has one.")
        else:
            self.stdout.write(code.getvalue())
