"""Random play notices each of these faults, and by the invariant that is meant for it."""

from dataclasses import replace

import pytest

from sheets.actions import adjustments
from sheets.events.redaction import Sight, redacted
from sheets.events.rolls import Roll
from sheets.models import Change
from sheets.screens.roster import quick_rolls
from sheets.screens.screen import LAYOUTS
from tests.random_play.machine import play_at_random

pytestmark = [pytest.mark.slow, pytest.mark.django_db]


def assert_caught(complaint, game, theme, with_pages=False):
    """Play stops at the first failure, so the number of games is only a bound."""
    with pytest.raises(AssertionError, match=complaint):
        play_at_random(game, theme, games=20, moves=50, with_pages=with_pages)


def do_nothing(*arguments):
    return []


def test_a_step_that_is_kept_clamped_is_caught(monkeypatch):
    def adjust(event, character, tracker, amount, is_step):
        clamped = tracker.after(amount, is_step) - tracker.value
        adjustments.adjust(event, character, tracker, clamped, is_step)

    monkeypatch.setattr("sheets.actions.attacks.adjust", adjust)
    assert_caught("Unlike the model: (sheets|prompts)", "qwixalted", "fight")


def test_prompts_that_a_correction_does_not_settle_are_caught(monkeypatch):
    monkeypatch.setattr("sheets.actions.corrections.settle_prompts", do_nothing)
    assert_caught("Unlike the model: prompts", "xceptional", "fight")


def test_a_one_roll_complication_that_does_not_return_is_caught(monkeypatch):
    monkeypatch.setattr("sheets.actions.corrections.give_back", do_nothing)
    assert_caught("Unlike the model: complications", "qwixalted", "story")


def test_a_fight_in_which_nobody_has_the_turn_is_caught(monkeypatch):
    monkeypatch.setattr("sheets.actions.fights.give_turn", do_nothing)
    assert_caught("Stuck: the turn", "xceptional", "fight")


def test_a_hidden_npc_that_keeps_the_turn_is_caught(monkeypatch):
    monkeypatch.setattr("sheets.actions.stage.pass_over_the_absent", do_nothing)
    assert_caught("Stuck: someone absent", "qwixalted", "fight")


def test_a_complication_that_outlasts_its_rounds_is_caught(monkeypatch):
    monkeypatch.setattr("sheets.actions.turns.settle_complications", do_nothing)
    assert_caught("Unlike the model: complications", "xceptional", "fight")


def test_a_panel_that_lacks_a_change_flag_is_caught(monkeypatch):
    deaf = replace(quick_rolls, shows=quick_rolls.shows & ~Change.NPC_ODDS)
    panels = tuple(deaf if kind is quick_rolls else kind for kind in LAYOUTS["gm"].panels)
    monkeypatch.setitem(LAYOUTS, "gm", replace(LAYOUTS["gm"], panels=panels))
    assert_caught("Stale: quick.rolls", "qwixalted", "story", with_pages=True)


def test_a_redaction_that_shows_a_blind_roll_to_its_roller_is_caught(monkeypatch):
    def leaky(payload, sight):
        leaks = isinstance(payload, Roll) and sight is Sight.ATTEMPT
        return payload if leaks else redacted(payload, sight)

    monkeypatch.setattr("sheets.screens.entries.redacted", leaky)
    assert_caught("Leaked: (Die showing|entry)", "xceptional", "story", with_pages=True)


def test_a_hidden_npc_in_a_players_panel_is_caught(monkeypatch):
    monkeypatch.setattr("sheets.access.sees", lambda is_gm, character: True)
    assert_caught("Leaked: Foe", "qwixalted", "fight", with_pages=True)
