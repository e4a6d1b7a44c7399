import re
from argparse import ArgumentParser
from io import StringIO
from typing import Any

import ifaddr
import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connections

from sheets.site import assets, network, server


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

    def handle(self, *args: Any, port: int, lan: str | None, **options: Any) -> None:
        if lan and not re.fullmatch(r"[a-z0-9.-]+", lan, re.IGNORECASE):
            raise CommandError("--lan takes only an address or a host name, such as 192.168.1.20.")
        addresses = [] if lan is None else [lan] if lan else self.find_addresses()
        listening = server.listen("0.0.0.0" if addresses else "127.0.0.1", port)
        port = listening.getsockname()[1]
        if addresses:
            # Routers give a computer many names. A page under another name gets no seat's cookie.
            settings.ALLOWED_HOSTS = ["*"]
            settings.SHARED_ORIGIN = f"http://{addresses[0]}:{port}"
        assets.use_collected()
        assets.collect()
        call_command("migrate", interactive=False, verbosity=0)
        connections.close_all()
        self.greet(port, addresses)
        server.serve(listening)

    def find_addresses(self) -> list[str]:
        addresses = network.lan_addresses(ifaddr.get_adapters())
        if not addresses:
            raise CommandError("This computer is on no network. Connect it, or leave out --lan.")
        return addresses

    def greet(self, port: int, addresses: list[str]) -> None:
        self.stdout.write(f"Sixfold is at http://127.0.0.1:{port}/")
        if addresses:
            code = StringIO()
            segno.make(settings.SHARED_ORIGIN, micro=False).terminal(code, compact=True)
            self.stdout.write(f"Phones on this network use {settings.SHARED_ORIGIN}/")
            self.stdout.write(code.getvalue())
        for other in addresses[1:]:
            self.stdout.write(f"If they cannot reach it, try --lan {other}")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}. Ctrl-C stops it.")
        self.stdout.flush()
