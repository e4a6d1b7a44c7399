"""Which run each test belongs to, and the cast of the tests that need no browser."""

import pytest

from tests.cast import Cast
from tests.postgres import temporary


def pytest_itemcollected(item):
    """Give a test the markers that follow from where it is. pyproject.toml describes them."""
    folder = item.path.parent.name
    if folder == "browser" and not item.get_closest_marker("journey"):
        item.add_marker("slow")
    has_own_database = item.path.name == "test_released.py"
    if folder != "engine" and not (has_own_database or item.get_closest_marker("slow")):
        item.add_marker("database")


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
def cast(request, db):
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
