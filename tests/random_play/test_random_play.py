import pytest

from tests.random_play.machine import play_at_random

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.parametrize("theme", ["fight", "story"]),
    pytest.mark.parametrize("game", ["qwixalted", "xceptional"]),
]


def test_a_short_game_keeps_every_invariant(game, theme):
    play_at_random(game, theme, games=1, moves=30)


@pytest.mark.slow
def test_a_long_game_keeps_every_invariant(game, theme):
    play_at_random(game, theme, games=1, moves=80)
