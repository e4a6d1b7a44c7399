import asyncio
import re
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from django.db import OperationalError, connections
from django.utils import timezone

from sheets.actions.deliveries import claim_waiting, report_delivery
from sheets.live.discord_sender import DiscordSender
from sheets.models import Webhook
from sheets.site.redaction import RedactingFormatter
from tests.cast import text
from tests.discord import WEBHOOK, MockDiscord
from tests.listening import Listener

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def discord(qwixalted):
    qwixalted.gm.do("note", text="Before Discord")
    qwixalted.gm.do("discord", url=WEBHOOK)
    mock = MockDiscord()
    yield mock
    mock.answering.set()
    mock.shutdown()
    mock.server_close()


def deliver(discord):
    """Be a newly started process, and send whatever is due."""

    async def work():
        discord_sender = DiscordSender(discord.transport())
        while claimed := await discord_sender.thread.run(claim_waiting, 5):
            await discord_sender.deliver(claimed[0])
        await discord_sender.thread.run(connections.close_all)

    asyncio.run(work())


def let_time_pass():
    Webhook.objects.update(due=timezone.now())


def test_public_rolls_complications_and_scenes_arrive_in_order(qwixalted, discord, dice):
    gm, ana = qwixalted.gm, qwixalted.ana
    gm.complicate("Rain")
    dice(6, 4)
    ana.roll("Melee")
    ana.do("note", text="Chatter")
    gm.do("end-scene", title="The bridge")
    gm.do("test-discord")
    assert discord.paths == []
    deliver(discord)
    assert discord.text.splitlines() == [
        "**Morgan** connected Discord to The Ford",
        "**Morgan** added Rain −1",
        "**Oru of the Ford** rolled Melee: **Success**, 3 successes `6 4 1 1 1` · "
        "Dawn 6 − Rain 1 = 5 dice",
        "## The bridge",
        "**Morgan** sent Discord a test message",
    ]
    assert discord.paths == ["/api/webhooks/123456789/the-Secret_token?wait=true"]
    assert "messages are getting through" in text(gm.get("settings"))


def test_no_secret_reaches_discord(qwixalted, discord):
    gm = qwixalted.gm
    (lurker,) = gm.add_npcs("Lurker")
    gm.do("roll", lurker.pk, skill="Stealth")
    gm.complicate("Lurker’s limp", characters=[lurker.pk])
    gm.do("note", text="The butler did it", private=1)
    for visibility in ("private", "blind"):
        gm.do("undo", qwixalted.ana.roll("Larceny", visibility=visibility).number)
    deliver(discord)
    assert discord.text == "**Morgan** connected Discord to The Ford"


def test_names_neither_ping_nor_format(qwixalted, discord):
    qwixalted.gm.complicate("@everyone <@1> **b** `c` [d](https://e.test) :x: ||f|| \\")
    deliver(discord)
    said = discord.text.splitlines()[1].removeprefix("**Morgan** added ")
    assert not re.search(r"[@<>*`\[\]:|\\]", re.sub(r"\\.", "", said))
    assert re.sub(r"\\(.)", r"\1", said).startswith("@everyone <@1> **b**")
    assert discord.messages[0]["allowed_mentions"] == {"parse": []}


def test_a_backlog_and_an_enormous_roll_are_cut_to_discords_length(qwixalted, discord):
    for n in range(45):
        qwixalted.gm.complicate(f"{n} {'🎲*' * 25}")
    qwixalted.ana.roll("Melee")
    deliver(discord)
    assert re.findall(r"added (\d+)", discord.text) == [str(n) for n in range(45)]
    assert "rolled Melee" in discord.text
    assert len(discord.messages) == len(discord.paths) > 2


def test_a_429_is_waited_out_and_loses_nothing(qwixalted, discord):
    discord.answers = [(429, {"Retry-After": "65"}, {"retry_after": 64.5, "global": False})]
    before = timezone.now()
    deliver(discord)
    assert (Webhook.objects.get().due - before).total_seconds() >= 64.5
    assert (len(discord.paths), discord.messages) == (1, [])
    let_time_pass()
    deliver(discord)
    assert "connected Discord" in discord.text


def test_a_spent_bucket_is_not_asked_again_until_it_resets(qwixalted, discord):
    discord.answers = [(200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "60"}, {})]
    deliver(discord)
    qwixalted.ana.roll()
    deliver(discord)
    assert len(discord.paths) == 1


def test_a_deleted_webhook_is_never_tried_again_and_only_the_gm_is_told(qwixalted, discord):
    gm, ana = Listener(qwixalted.gm, "gm"), Listener(qwixalted.ana)
    discord.answers = [(404, {}, {"message": "Unknown Webhook", "code": 10015})]
    deliver(discord)
    qwixalted.ana.roll()
    let_time_pass()
    deliver(discord)
    assert len(discord.paths) == 1
    assert ["deleted this webhook" in listener.hear() for listener in (gm, ana)] == [True, False]


@pytest.mark.parametrize("status", [307, 502])
def test_a_redirect_or_an_outage_is_reported_and_tried_again(qwixalted, discord, status):
    discord.answers = [(status, {"Location": "/elsewhere"}, {})]
    deliver(discord)
    assert f"error {status}" in text(qwixalted.gm.get("table"))
    let_time_pass()
    deliver(discord)
    assert (len(discord.messages), set(discord.paths)) == (1, {discord.paths[0]})
    assert f"error {status}" not in text(qwixalted.gm.get("table"))


def test_while_one_worker_waits_on_discord_play_goes_on_and_no_other_posts(qwixalted, discord):
    discord.answering.clear()
    with ThreadPoolExecutor(3) as workers:
        running = [workers.submit(deliver, discord) for _ in range(3)]
        finished = as_completed(running, timeout=15)
        next(finished), next(finished)
        qwixalted.ana.roll("Melee")
        discord.answering.set()
    assert [discord.text.count(said) for said in ("connected", "rolled")] == [1, 1]


def test_a_server_stopped_in_mid_delivery_leaves_the_message_for_the_next(qwixalted, discord):
    discord.answering.clear()
    discord.answers = [(500, {}, {})]

    async def run_until_it_is_posting():
        discord_sender = DiscordSender(discord.transport())
        running = asyncio.create_task(discord_sender.run())
        async with asyncio.timeout(15):
            while not discord.paths:
                await asyncio.sleep(0.02)
        running.cancel()
        return discord_sender

    asyncio.run(run_until_it_is_posting()).thread.pool.submit(connections.close_all).result()
    discord.answering.set()
    let_time_pass()
    deliver(discord)
    assert discord.text.count("connected") == 1


@pytest.mark.parametrize(
    "url",
    [
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example.test/api/webhooks/1/a",
        "https://discord.com@example.test/api/webhooks/1/a",
        "https://discord.com:8443/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/../../users",
        "https://discord.com/channels/1/2",
    ],
)
def test_only_discords_own_https_webhooks_are_accepted(qwixalted, url):
    assert qwixalted.gm.post("discord", url=url).status_code == 422
    assert not Webhook.objects.exists()


def test_the_address_is_read_as_it_is_pasted_and_never_shown(qwixalted):
    pasted = " <https://PTB.discordapp.com/api/v10/webhooks/123456789/the-Secret_token/>\n"
    qwixalted.gm.do("discord", url=pasted)
    assert Webhook.objects.get().url == WEBHOOK
    for person in (qwixalted.gm, qwixalted.ana):
        assert "Secret_token" not in person.get("settings").text + person.download("csv")


def test_a_fault_of_our_own_is_reported_without_the_address_and_tried_again(
    qwixalted, discord, monkeypatch, caplog
):
    def fail(*args, **kwargs):
        raise RuntimeError(f"No certificates for {WEBHOOK}")

    with monkeypatch.context() as broken:
        broken.setattr("httpx.AsyncClient.post", fail)
        deliver(discord)
    assert "Sixfold keeps trying" in text(qwixalted.gm.get("table"))
    logged = "".join(map(RedactingFormatter().format, caplog.records))
    assert ("No certificates" in logged, "Secret_token" in logged) == (True, False)
    let_time_pass()
    deliver(discord)
    assert "connected Discord" in discord.text


def test_a_message_is_not_sent_twice_because_the_database_was_busy(discord, monkeypatch):
    faults = [OperationalError("database is locked")]

    def report(*args):
        if faults:
            raise faults.pop()
        report_delivery(*args)

    monkeypatch.setattr("sheets.live.discord_sender.report_delivery", report)
    deliver(discord)
    let_time_pass()
    deliver(discord)
    assert discord.text.count("connected") == 1
