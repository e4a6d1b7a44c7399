"""The state machine.

Hypothesis gives each game a seed, and the moves are drawn from that by weight. A rule for each move
would be drawn evenly, and a short run would seldom get as far as a knockout. A game takes too long
to shrink, so a failure lists its taps instead.
"""

from contextlib import suppress
from random import Random
from unittest.mock import patch

from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tests.random_play import invariants
from tests.random_play.moves import MOVES, characters
from tests.random_play.play import NotNow, Play


class RandomPlay(RuleBasedStateMachine):
    def __init__(self, game, theme, series, with_pages):
        super().__init__()
        self.series = series
        """Hypothesis starts every run from the same seed. This keeps their games apart."""
        self.game, self.weights = game, [weights[theme] for weights in MOVES.values()]
        self.play, self.with_pages = None, with_pages

    @initialize(seed=st.integers(min_value=0))
    def sit_down(self, seed):
        self.play = Play(self.game, Random(f"{self.series} {seed}"))
        characters.add_npcs(self.play)

    @rule()
    def move(self):
        with patch("sheets.actions.rolls.throw", self.play.throw):
            while True:
                (move,) = self.play.random.choices(list(MOVES), self.weights)
                with suppress(NotNow):
                    move(self.play)
                    self.play.follow_the_handouts()
                    return self.play.follow_the_round()

    @invariant()
    def all_is_well(self):
        invariants.check(self.play, self.with_pages)

    def teardown(self):
        if self.play:
            note("\n".join(self.play.taps))


def play_at_random(game, theme, games, moves, with_pages=True):
    """The log is drawn as one page, so that old entries are compared too."""
    how = settings(
        max_examples=games,
        stateful_step_count=moves,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    with patch("sheets.screens.log.PAGE", 10**4):
        run_state_machine_as_test(lambda: RandomPlay(game, theme, moves, with_pages), settings=how)
