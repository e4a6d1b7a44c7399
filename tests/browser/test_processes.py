"""People at one table, on different server processes."""

import pytest
from playwright.sync_api import expect

from tests.server import Server


@pytest.fixture(scope="module")
def machines(tmp_path_factory, postgres):
    folder = tmp_path_factory.mktemp("machines")
    shared = {"SIXFOLD_DATABASE_URL": postgres.new_database(), "SIXFOLD_SECRET_KEY": "shared" * 9}
    with Server(folder / "a", **shared) as a, Server(folder / "b", **shared) as b:
        yield a, b


@pytest.fixture(scope="module")
def server(machines):
    return machines[0]


def test_rolls_cross_processes_in_order_also_after_the_database_restarts(
    start_table, machines, postgres
):
    table = start_table()
    ana = table.join("Ana")
    table.invite = table.invite.replace(machines[0].url, machines[1].url)
    ben = table.join("Ben")
    assert ben.page.url.startswith(machines[1].url)
    expect(table.gm.page.get_by_text("Ben · here")).to_be_visible()

    def both_roll_at_once(total):
        burst = "buttons => buttons.slice(0, 5).forEach(button => button.click())"
        for player in (ana, ben):
            player.page.locator(".rolls button").evaluate_all(burst)
        for person in table.everyone:
            expect(person.rolls).to_have_count(total)
            numbers = person.log_numbers()
            assert numbers == sorted(set(numbers), reverse=True) == table.gm.log_numbers()
            person.is_done_sending()

    both_roll_at_once(10)
    postgres.restart()
    both_roll_at_once(20)
