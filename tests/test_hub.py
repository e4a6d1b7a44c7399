"""However often and whenever the pump is woken, each listener gets each entry once, in order."""

import asyncio
import re

import pytest
from django.db import connections

from sheets.live.hub import Hub
from tests.listening import Listener

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("while_pumping", [False, True])
def test_rolls_arrive_once_and_in_order_however_their_commits_are_announced(
    qwixalted, while_pumping
):
    table, subscriber = qwixalted.table.pk, Listener(qwixalted.ben).subscriber
    rolls = [qwixalted.ana.roll().number for _ in range(3)]

    async def listen():
        hub = Hub()
        with hub.listening(table, subscriber) as listener:
            pumping = [asyncio.create_task(hub.deliver())] if while_pumping else []
            await asyncio.sleep(0)
            for _ in range(4):
                hub.wake(table)
            await asyncio.gather(*pumping)
            await hub.deliver()
            await hub.pump_thread.run(connections.close_all)
            return listener.take().decode()

    messages = asyncio.run(listen()).split("\n\n")
    # Within one message the newest entry comes first, as it does in the log.
    heard = [n for m in messages for n in re.findall(r'<article id="event-(\d+)', m)[::-1]]
    assert heard == [str(number) for number in rolls]
