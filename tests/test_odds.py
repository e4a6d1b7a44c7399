"""The odds pages. No test here has a database, so none of these requests stores anything."""

import re
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse

from engine.qwixalted.odds import average, spread
from sheets.games.qwixalted.odds_page import Pool
from sheets.games.registry import GAMES

HTMX = {"HX-Request": "true"}


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def rows(game, table_id):
    page = Client().get(reverse("odds", args=[game])).text
    body = re.search(rf'<table id="{table_id}".*?<tbody>(.*?)</tbody>', page, re.S)[1]
    return [words(row) for row in re.findall(r"<tr>.*?</tr>", body, re.S)]


def preview(game, **choices):
    return Client().get(reverse("odds-preview", args=[game]), choices, headers=HTMX)


def roll(game, **choices):
    return Client().post(reverse("odds-roll", args=[game]), choices, headers=HTMX)


@pytest.fixture
def loaded(monkeypatch):
    return lambda *faces: monkeypatch.setattr("sheets.views.odds.throw", lambda count: faces)


@pytest.mark.parametrize("game", GAMES)
def test_anyone_can_read_the_page_which_gives_credit_and_owns_its_house_rules(game):
    page = Client().get(f"/odds/{game}/").text
    for phrase in ("unofficial", "Jeff Moore", "White Wolf", "Our house rules", 'role="img"'):
        assert phrase in page
    assert "style=" not in page


def test_the_home_page_links_to_both(db):
    page = Client().get("/").text
    assert all(f'href="/odds/{game}/"' in page for game in GAMES)


def test_an_unknown_game_has_no_odds():
    answers = Client().get("/odds/chess/"), preview("chess"), roll("chess")
    assert [answer.status_code for answer in answers] == [404] * 3


def test_the_target_table_is_the_authors():
    assert rows("xceptional", "targets") == [
        "Weak −1 17% 0 31% 1 33% 2 39%",
        "Unskilled 0 31% 1 33% 2 39% 3 44%",
        "Rank 1 1 33% 2 39% 3 44% 4 53%",
        "Rank 2 2 39% 4 53% 6 64% 8 69%",
        "Rank 3 3 44% 6 64% 9 72% 12 83%",
        "Rank 4 4 53% 8 69% 12 83% 16 92%",
        "Rank 5 5 58% 10 78% 15 89% 20 97%",
    ]


def test_the_fifteen_chances_are_the_authors():
    assert rows("xceptional", "chances") == [
        "−1 1/6 17%", "0 11/36 31%", "1 12/36 33%", "2 14/36 39%", "3 16/36 44%",
        "4 19/36 53%", "5 21/36 58%", "6 23/36 64%", "8 25/36 69%", "9 26/36 72%",
        "10 28/36 78%", "12 30/36 83%", "15 32/36 89%", "16 33/36 92%", "20 35/36 97%",
    ]  # fmt: skip


def test_pools_run_from_one_die_to_twenty_and_never_look_certain():
    pools = rows("qwixalted", "pools")
    assert len(pools) == 20
    assert (pools[0], pools[3], pools[19]) == ("1 50% 0% 0.7", "4 94% 11% 2.7", "20 >99% >99% 13.3")


def test_the_spread_table_counts_a_six_as_two():
    assert rows("qwixalted", "spread")[1].startswith("2 25% 33% 28% 11% 3% · 0%")


@pytest.mark.parametrize("dice", range(1, 21))
def test_a_pools_figures_account_for_every_throw(dice):
    assert sum(Pool(dice).bands) == 1
    assert average(dice) == sum(n * chance for n, chance in enumerate(spread(dice)))
    assert all(bar.height <= 1 and bar.left + bar.width <= 1 for bar in Pool(dice).chart.bars())


def test_a_shift_moves_the_previewed_target_and_the_winning_throws():
    answer = preview("xceptional", ability=3, rank=2, shift=1).text
    assert "Roll ≤ 9 Success 72%" in words(answer)
    assert answer.count('<td class="success">') == 26


def test_a_target_of_minus_one_previews_a_single_die():
    answer = preview("xceptional", ability=1, rank=0, shift=-1).text
    assert (answer.count('<td class="success">'), answer.count('<td class="failure">')) == (1, 5)


def test_the_preview_flags_the_one_die_minimum():
    answer = words(preview("qwixalted", trait=2, bonus=1, difficulty=5).text)
    assert "Roll 1 die Success 50% Exceptional 0%" in answer
    assert "Trait 2 + Bonus 1 − Difficulty 5 = −2 → 1 die One-die minimum" in answer


def test_a_tried_six_is_zero_in_xceptional(loaded):
    loaded(6, 5)
    answer = roll("xceptional", ability=1, rank=1, shift=0).text
    assert "Die showing 6, counts as 0" in answer
    assert words(answer).startswith("Success 0 × 5 = 0, automatic")


def test_a_tried_six_is_two_successes_in_qwixalted(loaded):
    loaded(6, 6, 4)
    answer = roll("qwixalted", trait=3, bonus=1, difficulty=1).text
    assert "Die showing 6, two successes" in answer
    assert words(answer).startswith("Exceptional success 5 successes")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("junk", ["", "\0", "-2", "15", "1.5", "9" * 5000, "🎲<b>"], ids=len)
def test_a_bad_choice_is_refused_with_its_range(game, junk):
    form = GAMES[game].odds_page.trial_form
    for name, field in form.base_fields.items():
        for ask in (preview, roll):
            answer = ask(game, **form.opening() | {name: junk})
            assert answer.status_code == 422
            assert answer.text.startswith(f"{field.label} runs from ")
