"""Lengthen a table's log with copies of its own entries, and count a page's queries.

It runs in a process of its own, on the data folder of a server: `grow KEY ENTRIES`,
`divide KEY SESSIONS`, or `queries COOKIE PATH [SKILL]`.
"""

import os
import sys
from datetime import timedelta
from itertools import cycle, islice

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "sheets.site.settings"
django.setup()

from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.utils import CaptureQueriesContext  # noqa: E402
from django.utils import timezone  # noqa: E402

from sheets.events.codec import IS_LOGGED  # noqa: E402
from sheets.models import Event, Table  # noqa: E402


@transaction.atomic
def grow(key, entries):
    table = Table.objects.get(key=key)
    logged = list(table.events.filter(IS_LOGGED).order_by("number").values())
    numbers = range(table.last_event + 1, table.last_event + 1 + int(entries) - len(logged))
    copies = (
        Event(
            **entry | {"id": None, "number": number, "tap": f"copy/{number}", "opens_session": None}
        )
        for number, entry in zip(numbers, cycle(logged))
    )
    while batch := list(islice(copies, 2000)):
        Event.objects.bulk_create(batch)
    table.last_event += len(numbers)
    table.save()


@transaction.atomic
def divide(key, sessions):
    """Make the log that many sessions of equal length, the last of them a week ago."""
    table = Table.objects.get(key=key)
    table.session, table.played_at = int(sessions), timezone.now() - timedelta(days=7)
    table.events.update(opens_session=None, created=table.played_at)
    for index in range(table.session):
        first = 1 + index * table.last_event // table.session
        table.events.filter(number=first).update(opens_session=index + 1)
    table.save()


def queries(cookie, path, skill=None):
    client = Client(SERVER_NAME="127.0.0.1")
    client.cookies["sixfold"] = cookie
    connection.ensure_connection()
    with CaptureQueriesContext(connection) as made:
        response = client.post(path, {"skill": skill}) if skill else client.get(path)
    assert response.status_code == 200
    print(len(made))


if __name__ == "__main__":
    {"grow": grow, "divide": divide, "queries": queries}[sys.argv[1]](*sys.argv[2:])
