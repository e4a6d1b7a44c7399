import os
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import runserver
from django.db import connections
from django.utils import autoreload

from sheets.site import database, server


class Command(runserver.Command):
    help = "Serve Sixfold for development, with live updates, and reload when the code changes."
    addr: str
    port: str

    def run(self, **options: Any) -> None:
        with database.in_service(migrate=False):
            super().run(**options)

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        if not options["skip_checks"]:
            self.check(display_num_errors=True)
        self.check_migrations()
        connections.close_all()
        try:
            listening = server.listen(self.addr, int(self.port))
        except CommandError as error:
            self.stderr.write(str(error))
            os._exit(1)  # Under the reloader this is a thread, which cannot exit the usual way.
        self.on_bind(listening.getsockname()[1])
        self.stdout.flush()
        server.serve(listening)
