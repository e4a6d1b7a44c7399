"""A table that has used more than its share gives way to the others, and only to others."""

import asyncio
import sys
import threading
import time
from contextlib import contextmanager

import pytest
from django.db import connections

from sheets import limits
from sheets.actions import context, shares
from sheets.actions.shares import Shares
from sheets.live import hub as hubs
from sheets.live.lanes import JOBS_PER_TABLE, Lane
from tests.cast import Cast
from tests.listening import Listener

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 15


def overspend(budget):
    budget.charge(2 * max(limits.PROCESSOR_SECONDS, limits.WRITER_SECONDS))


async def until(check):
    async with asyncio.timeout(PATIENCE):
        while not check():
            await asyncio.sleep(0.01)


@pytest.mark.parametrize("busy_tables", [0, 5])
def test_however_many_jobs_other_tables_have_waiting_a_calm_one_gets_a_thread(busy_tables):
    async def crowd():
        everyone, lane, release, begun = Shares(), Lane("test", 4, 2), threading.Event(), []
        for table in range(busy_tables):
            overspend(everyone.of(table).processor)

        def stall():
            begun.append(True)
            release.wait(PATIENCE)

        hogs = [everyone.of(table) for table in range(busy_tables or 1)]
        jobs = [asyncio.create_task(lane.run(hog, stall)) for hog in hogs * 10]
        await until(lambda: len(begun) >= JOBS_PER_TABLE)
        running = await lane.run(everyone.of("calm"), lambda: len(begun))
        release.set()
        await asyncio.gather(*jobs)
        return running, len(begun) == len(jobs)

    assert asyncio.run(crowd()) == (JOBS_PER_TABLE, True)


@pytest.mark.parametrize(("holds_lock", "pauses"), [(False, True), (True, False)])
def test_a_busy_thread_pauses_for_a_calm_job_unless_it_holds_the_lock(
    monkeypatch, holds_lock, pauses
):
    everyone, slept = Shares(), []
    everyone.of("calm").wrote_at = time.monotonic()

    def sleep(seconds):
        slept.append(seconds)
        everyone.calm_jobs = 0

    def work():
        everyone.calm_jobs = 1
        (lambda: None)()
        everyone.calm_jobs = 0

    monkeypatch.setattr(shares.time, "sleep", sleep)
    with everyone.of("busy").working(gives_way=True):
        (context.writing()(work) if holds_lock else work)()
    assert bool(slept) == pauses


def test_a_table_that_has_overspent_the_writer_waits_only_while_another_is_in_play(qwixalted):
    everyone, ana, key = Shares(), qwixalted.ana, qwixalted.ana.key()
    hog, other = everyone.of("hog"), everyone.of("other")
    overspend(hog.writer)

    def roll(share):
        with share.working():
            return ana.post("roll", ana.character_id, skill=key)

    alone, calm, refused = roll(hog), roll(other), roll(hog)
    assert (alone.status_code, calm.status_code, refused.status_code) == (200, 200, 429)
    assert "other tables share" in refused.text
    assert qwixalted.events(kind="roll").count() == 2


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
        overspend(hub.shares.of(qwixalted.table.pk).processor)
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


def test_a_busy_thread_cannot_pause_while_its_transaction_begins_or_commits(monkeypatch):
    everyone, tracers, atomic = Shares(), [], context.transaction.atomic
    everyone.of("calm").wrote_at = time.monotonic()

    @contextmanager
    def watched():
        tracers.append(sys.gettrace())
        with atomic():
            yield
        tracers.append(sys.gettrace())

    monkeypatch.setattr(context.transaction, "atomic", watched)
    with everyone.of("busy").working(gives_way=True), context.writing():
        pass
    assert tracers == [None, None]
