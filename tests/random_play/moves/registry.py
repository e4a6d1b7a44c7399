MOVES = {}
"""Each move, and its weight in a game of each theme."""


def move(fight, story):
    """Declare a move, with how often it is tried in a game that is mostly fight, or story."""

    def register(function):
        MOVES[function] = {"fight": fight, "story": story}
        return function

    return register
