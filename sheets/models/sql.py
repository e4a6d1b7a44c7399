"""Plain SQL for the few queries that every roll makes.

The ORM takes several times longer to build a simple query than the database takes to run it.
Everything else uses the ORM.
"""

import json
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BooleanField, DateTimeField, JSONField, Model
from django.utils.functional import cached_property

M = TypeVar("M", bound=Model)


class Query(Generic[M]):
    """Reads whole rows of a model. `clauses` is the SQL that follows `FROM` and its table.

    `related` names a foreign key whose row is joined and read too, as by `select_related`.
    """

    def __init__(self, model: type[M], clauses: str, related: str = "") -> None:
        self.model, self.clauses, self.related = model, clauses, related

    def __call__(self, *values: int | str, for_update: bool = False) -> list[M]:
        # SQLite has no row locks: its transactions hold the whole database.
        locks = for_update and connections[DEFAULT_DB_ALIAS].vendor == "postgresql"
        rows = _execute(f"{self.sql} FOR UPDATE" if locks else self.sql, values)
        read, width = _reader(self.model), len(_fields(self.model))
        found = [read(row[:width]) for row in rows]
        if self.related:
            for instance, row in zip(found, rows, strict=True):
                setattr(instance, self.related, _reader(self.link.related_model)(row[width:]))
        return found

    def first(self, *values: int | str, for_update: bool = False) -> M | None:
        return next(iter(self(*values, for_update=for_update)), None)

    @cached_property
    def link(self) -> Any:
        return self.model._meta.get_field(self.related)

    @cached_property
    def sql(self) -> str:
        fields = _fields(self.model)
        links = [field for field in fields if field.one_to_one and field.remote_field.parent_link]
        if self.related:
            fields, links = [*fields, *_fields(self.link.related_model)], [*links, self.link]
        joins = "".join(
            f" JOIN {_table(link.target_field)} ON {_column(link)} = {_column(link.target_field)}"
            for link in links
        )
        # Django scans the whole text at each call, so tables are named only where they must be.
        is_joined = links or "JOIN" in self.clauses
        columns = ", ".join(_column(f) if is_joined else f'"{f.column}"' for f in fields)
        return f'SELECT {columns} FROM "{self.model._meta.db_table}"{joins} {self.clauses}'


def insert(instance: M) -> M:
    """`save()` for a new row of a model that has one table and no signals."""
    sql, fields = _insertion(type(instance))
    ((instance.pk,),) = _execute(sql, _values(instance, fields))
    instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
    return instance


def update(instance: Model, *names: str) -> None:
    """`save(update_fields=names)`, for fields in one table of a model that has no signals."""
    sql, fields = _updating(type(instance), names)
    _execute(sql, [*_values(instance, fields), instance.pk])


def update_all(instances: Sequence[Model], names: tuple[str, ...]) -> None:
    """`update` for rows of one model, in one call to the database."""
    sql, fields = _updating(type(instances[0]), names)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.executemany(sql, [[*_values(row, fields), row.pk] for row in instances])


@cache
def _updating(model: Any, names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields = [model._meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    key = fields[0].model._meta.pk.column
    return f'UPDATE {_table(fields[0])} SET {changes} WHERE "{key}" = %s', fields


@cache
def _insertion(model: Any) -> tuple[str, list[Any]]:
    fields = [field for field in _fields(model) if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {_table(fields[0])} ({columns}) VALUES ({blanks}) RETURNING id", fields


@cache
def _fields(model: Any) -> list[Any]:
    return [field for field in model._meta.get_fields() if field.concrete]


def _table(field: Any) -> str:
    return f'"{field.model._meta.db_table}"'


def _column(field: Any) -> str:
    return f'{_table(field)}."{field.column}"'


@cache
def _reader(model: Any) -> Callable[[Sequence[Any]], Any]:
    """A function that turns a row into an instance."""
    names = [field.attname for field in _fields(model)]
    converters = [(i, convert) for i, f in enumerate(_fields(model)) if (convert := _converter(f))]

    def read(row: Sequence[Any]) -> Any:
        values = list(row)
        for index, convert in converters:
            if values[index] is not None:
                values[index] = convert(values[index])
        return model.from_db(DEFAULT_DB_ALIAS, names, values)

    return read


def _converter(field: Any) -> Callable[[Any], Any] | None:
    """For the kinds of column that a database driver does not return as Django has them."""
    converters: dict[type, Callable[[Any], Any]] = {
        BooleanField: bool,
        JSONField: json.loads,
        DateTimeField: _in_utc,
    }
    return converters.get(type(field))


def _in_utc(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _values(instance: Model, fields: Sequence[Any]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [
        field.get_db_prep_save(getattr(instance, field.attname), connection) for field in fields
    ]


def _execute(sql: str, params: Sequence[Any]) -> list[Any]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, params)
        return list(cursor.fetchall()) if cursor.description else []
