"""Getting the database ready to serve."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import connections


@contextmanager
def in_service() -> Iterator[None]:
    """Bring the database up to this release, for as long as the server runs."""
    call_command("migrate", interactive=False, verbosity=0)
    connections.close_all()
    yield
