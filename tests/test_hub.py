"""A plain roll skips the pump. It must still reach each listener once, and in order."""

import asyncio
import re

import pytest
from django.db import connections

from sheets.actions.context import table_changed
from sheets.live.hub import Hub
from tests.listening import Listener

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def commits():
    made = []

    def note(commit, **_):
        made.append(commit)

    table_changed.connect(note)
    yield made
    table_changed.disconnect(note)


@pytest.mark.parametrize("order", [(0, 1, 2), (1, 0, 2), (2, 1, 0), (0, 2, 1), (0, 0, 1, 2)])
@pytest.mark.parametrize("while_pumping", [False, True])
def test_rolls_arrive_once_and_in_order_however_their_commits_are_announced(
    qwixalted, commits, order, while_pumping
):
    table, subscriber = qwixalted.table.pk, Listener(qwixalted.ben).subscriber
    rolls = [qwixalted.ana.roll().number for _ in range(3)]

    async def listen():
        hub = Hub()
        with hub.listening(table, subscriber) as listener:
            pumping = [asyncio.create_task(hub.deliver())] if while_pumping else []
            await asyncio.sleep(0)
            for index in order:
                hub.committed(table, commits[index])
            await asyncio.gather(*pumping)
            await hub.deliver()
            await hub.pump_thread.run(connections.close_all)
            return listener.take().decode()

    messages = asyncio.run(listen()).split("\n\n")
    # Within one message the newest entry comes first, as it does in the log.
    heard = [n for m in messages for n in re.findall(r'<article id="event-(\d+)', m)[::-1]]
    assert heard == [str(number) for number in rolls]
