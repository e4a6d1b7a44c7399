import asyncio
import re
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from django.db import OperationalError, connections
from django.utils import timezone
from uvicorn.lifespan.off import LifespanOff

from sheets.actions.deliveries import Delivery, Message, claim_waiting, report_delivery
from sheets.live.discord_sender import DiscordSender
from sheets.models import Webhook
from sheets.site.redaction import RedactingFormatter
from sheets.site.server import Server
from tests.cast import text
from tests.discord import WEBHOOK, MockDiscord
from tests.entries import amend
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
    assert discord.paths == ["/api/v10/webhooks/123456789/the-Secret_token?wait=true"]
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
    assert discord.text.endswith("the log has the rest)")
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


def test_a_server_that_stops_during_a_slow_answer_waits_for_it_and_posts_once(qwixalted, discord):
    discord.answering.clear()

    async def stop_while_it_is_posting():
        server = Server()
        server.servers, server.lifespan = [], LifespanOff(server.config)
        server.discord.transport = discord.transport()
        server.background_tasks = [asyncio.create_task(server.discord.run())]
        async with asyncio.timeout(15):
            while not discord.paths:
                await asyncio.sleep(0.02)
        asyncio.get_running_loop().call_later(0.5, discord.answering.set)
        await server.shutdown()
        return server.discord

    asyncio.run(stop_while_it_is_posting()).thread.pool.submit(connections.close_all).result()
    discord.answering.set()
    let_time_pass()
    deliver(discord)
    assert len(discord.paths) == discord.text.count("connected") == 1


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


def test_a_wait_is_read_in_seconds(discord):
    discord.limited_for = 30
    deliver(discord)
    assert 20 < (Webhook.objects.get().due - timezone.now()).total_seconds() <= 30


@pytest.mark.parametrize(
    ("query", "kept"),
    [("?wait=true", ""), ("?wait=false&thread_id=77", "?thread_id=77"), ("?", "")],
)
def test_a_pasted_query_keeps_only_its_thread(qwixalted, query, kept):
    qwixalted.gm.do("discord", url=WEBHOOK + query)
    assert Webhook.objects.get().url == WEBHOOK + kept
    assert "is a number" in qwixalted.gm.post("discord", url=f"{WEBHOOK}?thread_id=<id>").text


def test_a_forum_and_a_wrong_thread_are_named_and_the_right_address_gets_it_all(qwixalted, discord):
    gm, discord.threads = qwixalted.gm, ["77"]
    qwixalted.ana.roll("Melee")
    for problem, thread in [("is a forum channel", 78), ("no such channel or thread", 77)]:
        deliver(discord)
        assert problem in text(gm.get("settings"))
        gm.do("discord", url=f"{WEBHOOK}?thread_id={thread}")
    deliver(discord)
    assert discord.text.count("rolled Melee") == 1
    assert discord.paths[-1].endswith("?thread_id=77&wait=true")


@pytest.mark.parametrize("status", [400, 502])
def test_pasting_the_address_again_after_a_failure_drops_nothing(qwixalted, discord, status):
    discord.answers = [(status, {}, "<html>")]
    qwixalted.ana.roll("Melee")
    deliver(discord)
    assert f"error {status}" in text(qwixalted.gm.get("settings"))
    qwixalted.gm.do("discord", url=WEBHOOK)
    deliver(discord)
    assert discord.text.count("rolled Melee") == 1


def test_a_late_answer_about_the_old_address_does_not_stop_the_new(qwixalted, discord):
    (claimed,) = claim_waiting(1)
    qwixalted.gm.do("discord", url=f"{WEBHOOK}2")
    assert claim_waiting(1) == []
    report_delivery(claimed, Message("", claimed.sent), Delivery(False, 0, "Gone", stop=True))
    deliver(discord)
    assert discord.text.count("connected") == 2


def test_only_the_entry_that_discord_refuses_is_dropped_and_settings_names_it(qwixalted, discord):
    gm, discord.blocked = qwixalted.gm, ["Bloody"]
    settings = Listener(gm, "settings")
    qwixalted.ana.roll("Melee")
    gm.complicate("Bloody rain", characters=[qwixalted.ben.character_id])
    refused = qwixalted.events().last()
    qwixalted.ana.roll("Dodge")
    deliver(discord)
    assert re.findall(r"connected|Melee|rain|Dodge", discord.text) == [
        "connected",
        "Melee",
        "Dodge",
    ]
    gm.do("undo", refused.number)
    qwixalted.ana.roll("Melee")
    deliver(discord)
    for said in (settings.hear(), text(gm.get("settings"))):
        assert "has refused 1 entry" in said
        assert "added Bloody rain" in said
        assert "blocked by automatic moderation" in said
        assert "forum" not in said
        assert "getting through" not in said


@pytest.mark.parametrize("route", ["remove-seat", "promote"])
def test_a_webhook_stops_when_whoever_connected_it_is_no_longer_a_gm(qwixalted, discord, route):
    gm, ben = qwixalted.gm, qwixalted.ben
    gm.do("promote", ben.seat.pk)
    ben.do("discord", url=f"{WEBHOOK}-of-ben")
    deliver(discord)
    gm.do(route, ben.seat.pk, demote=1)
    qwixalted.ana.roll("Melee")
    deliver(discord)
    assert "Melee" not in discord.text
    assert "no longer a GM" in text(gm.get("table"))
    gm.do("discord", url=WEBHOOK)
    deliver(discord)
    assert ("Melee" in discord.text, "of-ben" in discord.paths[-1]) == (True, False)


def test_corrections_arrive_only_for_what_the_channel_got(qwixalted, discord):
    gm, ana, ben = qwixalted.gm, qwixalted.ana, qwixalted.ben
    gm.do("disconnect-discord")
    early, secret = ana.roll("Melee"), ben.roll("Larceny", visibility="private")
    gm.do("discord", url=WEBHOOK)
    amend(gm, early, set="1 stunt")
    gm.do("undo", early.number)
    later = ana.roll("Dodge")
    deliver(discord)
    assert ("Melee" in discord.text, "Larceny" in discord.text) == (False, False)
    for correct, skill, word in [
        (lambda: gm.do("reveal", secret.number), "Larceny", "revealed"),
        (lambda: amend(gm, later, set="2 stunt"), "Dodge", "amended"),
        (lambda: gm.do("undo", secret.number), "Larceny", "voided"),
    ]:
        discord.messages.clear()
        correct()
        deliver(discord)
        assert skill in discord.text
        assert word in discord.text


def test_what_is_prepared_stays_out_until_it_is_begun_or_shown(qwixalted, discord):
    gm = qwixalted.gm
    scene = gm.prepare("The causeway", notes="The ferryman lies")
    gm.do("prepare-complication", scene.pk, name="Sea mist")
    handout = gm.write_handout("Ferry toll", "Two obols", scene.pk)
    deliver(discord)
    assert discord.text == "**Morgan** connected Discord to The Ford"
    gm.do("begin-scene", scene.pk)
    gm.do("show-handout", handout.pk)
    deliver(discord)
    assert "## The causeway" in discord.text
    assert ("Ferry toll" in discord.text, "ferryman" in discord.text) == (True, False)
