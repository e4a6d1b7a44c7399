"""Writing many rows in a few queries, so that acting on a whole cast is soon over."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db.models import Model

from sheets.models import sql


class _Batch:
    def __init__(self) -> None:
        self.new: dict[Any, list[Model]] = defaultdict(list)
        self.changed: dict[tuple[type, tuple[str, ...]], dict[int, Model]] = defaultdict(dict)

    def write(self) -> None:
        # Other new rows may point at the new events.
        for model in sorted(self.new, key=lambda model: model._meta.model_name != "event"):
            model.objects.bulk_create(self.new[model])
        for (_, names), rows in self.changed.items():
            sql.update_all(list(rows.values()), names)


_open: ContextVar[_Batch | None] = ContextVar("batch", default=None)


@contextmanager
def batched() -> Iterator[None]:
    """Hold back `add` and `change`. Until the end, no query sees them and new rows have no id."""
    if _open.get():
        yield
        return
    token = _open.set(batch := _Batch())
    try:
        yield
    finally:
        _open.reset(token)
    batch.write()


def add(row: sql.M) -> sql.M:
    if batch := _open.get():
        batch.new[type(row)].append(row)
        return row
    return sql.insert(row)


def change(row: Model, *names: str) -> None:
    if batch := _open.get():
        batch.changed[type(row), names][row.pk] = row
    else:
        sql.update(row, *names)
