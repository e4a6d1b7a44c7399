"""The cast of the tests that need no browser: a GM, Ana, Ben and a stranger."""

import pytest

from tests.cast import Cast
from tests.postgres import temporary


@pytest.fixture(scope="session")
def postgres():
    """Tests may restart it: it is never the one that the suite itself runs on."""
    with temporary() as running:
        yield running


@pytest.fixture
def qwixalted(db, dice):
    return Cast("qwixalted")


@pytest.fixture
def xceptional(db, dice):
    return Cast("xceptional")


@pytest.fixture(params=["qwixalted", "xceptional"])
def cast(request):
    """A table of each game in turn."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def dice(monkeypatch):
    """Load the dice: `dice(6, 4)` makes those the next faces. When they run out, all are ones."""
    faces = []
    monkeypatch.setattr(
        "sheets.actions.rolls.throw",
        lambda count: tuple(faces.pop(0) if faces else 1 for _ in range(count)),
    )
    return lambda *loaded: faces.extend(loaded)
