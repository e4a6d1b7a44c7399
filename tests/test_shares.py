"""A table that has used more than its share gives way to the others, and only to others."""

import asyncio
import threading
import time

import pytest
from django.db import connections

from sheets import limits
from sheets.actions import context
from sheets.live import hub as hubs
from sheets.live.shares import JOBS_AT_ONCE, Shares
from sheets.live.threads import ThreadPool
from tests.cast import Cast
from tests.listening import Listener

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 15


def overspend(share):
    share.charge(2 * limits.PROCESSOR_SECONDS)


async def until(check):
    async with asyncio.timeout(PATIENCE):
        while not check():
            await asyncio.sleep(0.01)


def test_however_many_jobs_a_table_has_waiting_another_gets_a_thread():
    async def crowd():
        everyone, threads, release, begun = Shares(), ThreadPool("test", 4), threading.Event(), []

        def stall():
            begun.append(True)
            release.wait(PATIENCE)

        jobs = [asyncio.create_task(everyone.of("hog").run(threads, stall)) for _ in range(10)]
        await until(lambda: len(begun) >= JOBS_AT_ONCE)
        running = await everyone.of("calm").run(threads, lambda: len(begun))
        release.set()
        await asyncio.gather(*jobs)
        return running, len(begun)

    assert asyncio.run(crowd()) == (JOBS_AT_ONCE, 10)


def test_a_table_in_debt_waits_only_while_another_is_in_play():
    async def play():
        everyone, threads, done = Shares(), ThreadPool("test"), []
        hog, calm = everyone.of("hog"), everyone.of("calm")
        overspend(hog)
        await hog.run(threads, lambda: done.append("alone"))
        assert hog.debt < 1

        overspend(hog)
        calm.tapped_at = time.monotonic()
        waiting = asyncio.create_task(hog.run(threads, lambda: done.append("hog")))
        await asyncio.sleep(0)
        await calm.run(threads, lambda: done.append("calm"))
        assert not waiting.done()
        hog.rested_at -= hog.debt
        await waiting
        return done

    assert asyncio.run(play()) == ["alone", "calm", "hog"]


def test_a_lively_evening_is_far_from_a_tables_share():
    share = Shares().of("table")
    for seconds in [0.003] * 200 + [0.02] * 40:  # A minute's taps and updates, and its pages.
        share.charge(seconds)
    assert not share.is_busy


def test_a_write_outlasts_a_long_one_before_it(monkeypatch):
    monkeypatch.setattr(context, "LOCK_WAIT", 0.01)
    begun = threading.Event()

    def write_at_length():
        with context.writing():
            begun.set()
            time.sleep(0.2)
        connections.close_all()

    writer = threading.Thread(target=write_at_length)
    writer.start()
    assert begun.wait(PATIENCE)
    with context.writing():
        pass
    writer.join()


def test_the_pump_does_not_wait_for_a_busy_table_which_still_gets_everything(
    qwixalted, monkeypatch
):
    calm, release, real = Cast("xceptional"), threading.Event(), hubs.updates_for
    slow, quick = (Listener(cast.ben).subscriber for cast in (qwixalted, calm))
    number = qwixalted.ana.roll().number
    calm.ana.roll()

    def updates_for(table_id, *args):
        if table_id == qwixalted.table.pk:
            release.wait(PATIENCE)
        try:
            return real(table_id, *args)
        finally:
            connections.close_all()

    async def listen():
        hub = hubs.Hub()
        overspend(hub.shares.of(qwixalted.table.pk))
        pump = asyncio.create_task(hub.pump())
        with (
            hub.listening(qwixalted.table.pk, slow) as busy,
            hub.listening(calm.table.pk, quick) as listener,
        ):
            await until(lambda: listener.buffer)
            assert not busy.buffer
            hub.wake(qwixalted.table.pk)
            release.set()
            await until(lambda: not (hub.pending or hub.busy))
            pump.cancel()
            return busy.take().decode()

    monkeypatch.setattr(hubs, "updates_for", updates_for)
    assert asyncio.run(listen()).count(f'<article id="event-{number}"') == 1
