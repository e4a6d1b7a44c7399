"""Divides the logs that are already stored into sessions, and ranks their rolls."""

from datetime import timedelta
from fractions import Fraction
from typing import Any

from engine.qwixalted.odds import SUCCESSES, at_least

BATCH = 2000
PAUSE = timedelta(hours=6)
PLAY = (
    "roll", "power_used", "help_lent", "roll_requested", "scene", "fight_started", "initiative",
    "contest_called",
)  # fmt: skip


def upgrade(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("sheets", "Event").objects
    for table in apps.get_model("sheets", "Table").objects.all():
        divide(table, events.filter(table=table))
    rank(events, schema_editor.connection)
    # PostgreSQL cannot alter a table that has checks pending.
    schema_editor.connection.check_constraints()


def divide(table: Any, events: Any) -> None:
    plays = events.filter(kind__in=PLAY, visibility="everyone").order_by("number")
    for number, created in list(plays.values_list("number", "created")):
        if table.played_at is None or created - table.played_at >= PAUSE:
            table.session += 1
            events.filter(number=number).update(opens_session=table.session)
        table.played_at = created
    table.save(update_fields=["session", "played_at"])


def rank(events: Any, connection: Any) -> None:
    rolls, done = events.filter(kind="roll").order_by("pk").values_list("pk", "details"), 0
    while batch := list(rolls.filter(pk__gt=done)[:BATCH]):
        with connection.cursor() as cursor:
            lucks = [(luck(details), pk) for pk, details in batch]
            cursor.executemany("UPDATE sheets_event SET luck = %s WHERE id = %s", lucks)
        done = batch[-1][0]


def luck(roll: dict[str, Any]) -> float | None:
    if not roll["verdict"] or roll.get("in_contest"):
        return None
    chance = Fraction(roll["chance"])
    if roll["verdict"] == "failure":
        return float(-1 / (1 - chance))
    if roll["plan"]["kind"] == "pool_plan":
        dice = chance.denominator.bit_length() - 1  # Each die halves the chance of failing.
        chance = at_least(sum(SUCCESSES[face] for face in roll["faces"][:dice]), dice)
    return float(1 / chance)
