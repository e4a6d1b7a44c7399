"""Sessions, the recap's "Previously", and the offer of it."""

import re
from dataclasses import replace
from datetime import timedelta
from fractions import Fraction
from itertools import product

import pytest
from django.db.models import F

from engine.dice import FACES
from engine.plan import Term
from engine.qwixalted.roll import PoolPlan
from sheets.actions.context import lock, server_action
from sheets.events.codec import payload_of
from sheets.events.growth import Difference, Grew
from sheets.events.sessions import PAUSE, sessions_of
from sheets.migrations.steps.sessions import luck
from sheets.models import Change, Table
from tests.cast import text
from tests.listening import Listener
from tests.test_queries import count

WEEK, MINUTE = timedelta(days=7), timedelta(minutes=1)


def wait(cast, time=WEEK):
    cast.events().update(created=F("created") - time)
    Table.objects.update(played_at=F("played_at") - time)


def evening(cast, scene="The bridge"):
    cast.gm.do("end-scene", title=scene)
    cast.ana.roll()
    cast.ben.roll()


def sessions(cast):
    cast.table.refresh_from_db()
    return [str(session) for session in sessions_of(cast.table)]


def told(person, **query):
    response = person.get("recap", **query)
    response.content = re.search(rb"<article.*</article>", response.content, re.S)[0]
    return text(response).replace(" ,", ",")


def record(cast, payload, character=None, **options):
    with server_action(lock(cast.table.pk), cast.gm.seat) as context:
        return context.record(payload, Change.NOTHING, character, **options)


def test_play_after_a_long_pause_begins_the_next_session(cast):
    for _ in range(3):
        cast.ana.roll()
        wait(cast, PAUSE - MINUTE)
    assert sessions(cast) == ["Session 1"]
    wait(cast, MINUTE)
    first = cast.ana.roll()
    assert sessions(cast) == ["Session 1", "Session 2"]
    assert sessions_of(cast.table)[1].after == first.number - 1


def test_preparation_and_housekeeping_begin_no_session(qwixalted):
    gm, ana = qwixalted.gm, qwixalted.ana
    evening(qwixalted)
    wait(qwixalted)
    (npc,) = gm.add_npcs("Bandit")
    gm.do("hide-npc", npc.pk, show=1)
    gm.complicate("Rain")
    gm.do("award", points=2)
    gm.do("note", text="Bring snacks")
    gm.do("undo", qwixalted.events(kind="roll").last().number)
    ana.edit("basics", ana.character, "concept", "Older")
    ana.do("track", ana.character_id, tracker="damage", step=1)
    ana.chip("stunt")
    qwixalted.stranger.join("Cy").pick(2)
    assert sessions(qwixalted) == ["Session 1"]


def test_a_secret_neither_begins_a_session_nor_keeps_one_going(qwixalted):
    gm, ana = qwixalted.gm, qwixalted.ana
    (lurker,) = gm.add_npcs("Lurker")
    evening(qwixalted)
    wait(qwixalted)
    ana.roll(visibility="private")
    gm.do("reveal", ana.roll(visibility="blind").number)
    gm.do("hide-npc", lurker.pk)
    gm.do("start-fight", characters=[lurker.pk])
    assert sessions(qwixalted) == ["Session 1"]
    ana.roll()
    assert sessions(qwixalted) == ["Session 1", "Session 2"]


def test_the_roll_that_begins_a_session_makes_no_more_queries_than_another(cast):
    ana, key = cast.ana, cast.ana.key()
    ana.roll()
    usual = count(lambda: ana.do("roll", ana.character_id, skill=key))
    wait(cast)
    assert count(lambda: ana.do("roll", ana.character_id, skill=key)) == usual
    assert len(sessions(cast)) == 2


def test_a_session_started_by_hand_waits_for_its_play_and_is_started_once(qwixalted):
    gm = qwixalted.gm
    evening(qwixalted)
    listener = Listener(qwixalted.ana, "story")
    gm.do("start-session", number=2, name="<b>Flood")
    assert listener.hear()
    gm.do("start-session", number=2)
    assert "Nothing has been played in session 2" in gm.post("start-session", number=3).text
    wait(qwixalted)
    evening(qwixalted, "The weir")
    gm.do("name-session", number=1, name="Ford")
    assert sessions(qwixalted) == ["Session 1: Ford", "Session 2: <b>Flood"]
    assert "Session 1: Ford" in told(gm)
    for page in (gm.get("recap", session=2), gm.get("full-log"), gm.get("sessions")):
        assert ("&lt;b&gt;Flood" in page.text, "<b>Flood" in page.text) == (True, False)
    assert gm.post("name-session", number=3, name="Soon").status_code == 409


def test_a_session_started_by_mistake_is_merged_into_the_one_before(qwixalted):
    gm = qwixalted.gm
    evening(qwixalted)
    gm.do("start-session", number=2, name="Oops")
    gm.do("merge-session", number=2)
    assert [gm.post("merge-session", number=n).status_code for n in (1, 2)] == [409, 409]
    assert "Session 1" in told(gm, session=2)
    wait(qwixalted)
    evening(qwixalted)
    assert sessions(qwixalted) == ["Session 1", "Session 2"]


def test_the_recap_passes_over_a_session_that_has_just_begun_and_over_a_stray_roll(qwixalted):
    ana = qwixalted.ana
    assert "Nothing to tell yet" in told(ana)
    evening(qwixalted)
    assert told(ana).startswith("Session 1")
    wait(qwixalted)
    ana.roll()
    wait(qwixalted)
    assert told(ana).startswith("Session 1")
    assert "The bridge, continued" in told(ana, session=2)
    evening(qwixalted, "The weir")
    assert told(ana).startswith("Session 1")
    wait(qwixalted, 30 * MINUTE)
    assert told(ana).startswith("Session 3")
    assert ("The weir" in told(ana), "The bridge" in told(ana)) == (True, False)
    assert told(ana, through=2).startswith("Session 1")


def test_the_best_and_worst_rolls_are_the_least_likely_that_stand(qwixalted, dice):
    gm, ana = qwixalted.gm, qwixalted.ana
    dice(6, 6, 6, 6, 6)
    best = ana.roll("Survival")
    dice(6, 1, 1, 1, 1)
    ana.roll("Survival")
    ana.roll("Survival")
    gm.complicate("Fog")
    ana.roll("Survival")
    assert "Survival: Exceptional success 10 successes · 1 in 7,776" in told(ana)
    assert "Survival: Failure No successes · 1 in 32" in told(ana)
    gm.do("undo", best.number)
    assert "Survival: Success 2 successes · 86% chance" in told(ana)


def test_an_amended_roll_is_ranked_as_it_now_stands(qwixalted, dice):
    failed = qwixalted.ana.roll("Survival")
    dice(6)
    qwixalted.ana.do("amend", failed.number, set="1 stunt")
    assert ("Best roll" in told(qwixalted.ana), "Worst" in told(qwixalted.ana)) == (True, False)


def test_a_rolls_likelihood_is_the_share_of_throws_that_are_as_good_or_as_bad(qwixalted):
    roll, plan = payload_of(qwixalted.ana.roll()), PoolPlan(Term("Dawn", 3))
    outcomes = {faces: plan.resolve(faces) for faces in product(FACES, repeat=3)}
    for faces, own in outcomes.items():
        alike = [o.total >= own.total if own.total else not o.total for o in outcomes.values()]
        thrown = replace(roll, plan=plan, faces=faces, verdict=own.verdict)
        assert thrown.likelihood == Fraction(sum(alike), len(alike))
    assert replace(thrown, in_contest=True).luck is None


def test_the_upgrade_ranks_a_roll_as_play_does(cast, dice):
    for faces in [(6, 4, 5, 6, 6), (5, 5, 1, 1, 1), (1, 1, 1, 1, 1)]:
        dice(*faces)
        event = cast.ana.roll()
        assert luck(event.details) == event.luck != 0


def test_previously_tells_of_notes_fights_and_growth(qwixalted):
    gm, ana = qwixalted.gm, qwixalted.ana
    for n in range(5):
        ana.do("note", text=f"Clue {n}")
    ana.do("withdraw", qwixalted.events().last().number)
    (bandit,) = gm.add_npcs("Bandit", health=1)
    gm.start_fight()
    gm.do("track", bandit.pk, tracker="damage", to=1)
    for dots in (3, 4):
        record(qwixalted, Grew("Oru", Difference("dawn", "Dawn", dots, dots + 1), 4), ana.character)
    page = told(qwixalted.ben)
    assert "and 1 earlier Ana: Clue 1 Ana: Clue 2 Ana: Clue 3" in page
    assert "A fight against Bandit. Bandit fell." in page
    assert "Grew Oru: Dawn 5." in page


def test_previously_holds_no_byte_of_what_its_reader_may_not_see(qwixalted, dice):
    gm, ana, ben = qwixalted.gm, qwixalted.ana, qwixalted.ben
    (lurker,) = gm.add_npcs("Lurker", health=1)
    gm.do("hide-npc", lurker.pk)
    gm.start_fight()
    dice(4)
    ben.roll("Sail")

    def article(person, **query):
        return re.search(r"<article.*</article>", person.get("recap", **query).text, re.S)[0]

    before = article(ben)
    gm.do("note", text="The butler did it", private=1)
    gm.do("track", lurker.pk, tracker="damage", to=1)
    record(qwixalted, Grew("Lurker", Difference("fangs", "Fangs", None, 1), 4), secret=True)
    ana.roll("Survival", visibility="private")
    dice(6, 6, 6, 6, 6)
    ana.roll("Melee", visibility="blind")
    assert article(ben) == article(gm, public="on") == before
    secrets = ["Lurker", "butler", "Fangs", "Melee", "Survival"]
    seen = [[s for s in secrets if s in p.get("recap").text] for p in (gm, ana, ben)]
    assert seen == [secrets, ["Survival"], []]


def test_previously_links_once_to_each_handout_that_was_shown(qwixalted):
    gm = qwixalted.gm
    evening(qwixalted)
    wait(qwixalted)
    for title in ("Map", "Ransom", "Confession"):
        gm.do("add-handout", title=title)
    qwixalted.table.handouts.update(text="Read me")
    chart, ransom, _ = qwixalted.table.handouts.order_by("pk")
    assert sessions(qwixalted) == ["Session 1"]
    for handout in (chart, chart, ransom):
        gm.do("show-handout", handout.pk)
    gm.do("undo", qwixalted.events(kind="handout_shown").last().number)
    page = qwixalted.ana.get("recap", session=2).text
    assert (len(sessions(qwixalted)), page.count(f'"{gm.url("handout", chart.pk)}"')) == (2, 1)
    assert [title for title in ("Ransom", "Confession") if title in page] == []


def test_links_from_a_recap_without_secrets_leave_them_out_too(qwixalted):
    for _ in range(3):
        evening(qwixalted)
        wait(qwixalted)
    page = qwixalted.gm.get("recap", session=2, public="on").text
    links = re.findall(r'href="(\?[^"]*|[^"]*/recap/[^"]*)"', page)
    assert (len(links), all("public=on" in link for link in links)) == (8, True)


def test_the_full_log_has_a_heading_for_each_session_and_the_downloads_have_none(qwixalted):
    gm = qwixalted.gm
    evening(qwixalted)
    downloads = [gm.download("csv"), gm.download("markdown")]
    gm.do("start-session", number=2, name="Flood")
    assert [gm.download("csv"), gm.download("markdown")] == downloads
    evening(qwixalted, "The weir")
    headings = re.findall(r"<h[23][^>]*>(.*?)</h", gm.get("full-log").text)
    assert headings == ["Session 1", "Scene 1", "The bridge", "Session 2: Flood", "The weir"]


@pytest.mark.parametrize("role", ["gm", "ana"])
def test_each_finished_session_is_offered_once_and_costs_no_query(qwixalted, role):
    person = getattr(qwixalted, role)

    def page():
        return (
            person.get("table") if role == "gm" else person.get("sheet", person.character_id)
        ).text

    for number in (1, 2):
        evening(qwixalted)
        usual = count(page)
        assert "recap_offer" not in page()
        wait(qwixalted)
        assert (f"recap/?through={number}" in page(), count(page)) == (True, usual)
        person.do("recap-offered")
        assert "recap_offer" not in page()


def test_previously_makes_no_more_queries_in_a_long_campaign(qwixalted):
    counts = []
    for _ in range(5):
        evening(qwixalted)
        wait(qwixalted)
        counts.append(count(lambda: qwixalted.ana.get("recap")))
    assert len(set(counts[1:])) == 1
