"""Queries that are compiled once.

The ORM takes several times longer to build a simple query's SQL than the database takes to run it,
and a roll makes ten. This is the only code that leans on the ORM's compiler.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

M = TypeVar("M", bound=Model)


class _Blank(Expression):
    def __init__(self, index: int) -> None:
        super().__init__(output_field=Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Select(Generic[M]):
    """Wraps a function that makes a queryset of whole models from some ints and strings.

    The function is called once, with blanks for its arguments, so it may only filter on them.
    """

    def __init__(self, build: Callable[..., QuerySet[M]]) -> None:
        self.build = build
        self.compiled = cache(self.compile)

    def __call__(self, *values: int | str) -> list[M]:
        sql, params, read = self.compiled(len(values))
        filled = [values[p.index] if isinstance(p, _Blank) else p for p in params]
        return read(_run(sql, filled))

    def first(self, *values: int | str) -> M | None:
        return next(iter(self(*values)), None)

    def compile(self, blanks: int) -> tuple[str, Sequence[Any], Callable[[Any], list[M]]]:
        queryset = self.build(*map(_Blank, range(blanks)))
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        converters = compiler.get_converters(columns)
        names = [columns[index].target.attname for index in compiler.klass_info["select_fields"]]
        related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

        def read(rows: Any) -> list[M]:
            found = []
            for row in compiler.apply_converters(rows, converters):
                found.append(queryset.model.from_db(DEFAULT_DB_ALIAS, names, row[: len(names)]))
                for populator in related:
                    populator.populate(row, found[-1])
            return found

        return sql, params, read


def insert(instance: M) -> M:
    """`save()` for a new row of a model that has one table and no signals."""
    sql, fields = _insert_sql(type(instance))
    ((instance.pk,),) = _run(sql, _values(instance, fields))
    instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
    return instance


@cache
def _insert_sql(model: Any) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    return (
        f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({blanks}) RETURNING id',
        fields,
    )


def update(instance: Any, name: str) -> None:
    """`save(update_fields=[name])`, for a model that has no signals."""
    field = instance._meta.get_field(name)
    sql = f'UPDATE "{field.model._meta.db_table}" SET "{field.column}" = %s WHERE id = %s'
    _run(sql, [*_values(instance, [field]), instance.pk])


def _values(instance: Model, fields: Sequence[Any]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [
        field.get_db_prep_save(getattr(instance, field.attname), connection) for field in fields
    ]


def _run(sql: str, params: Sequence[Any]) -> list[Any]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, params)
        return list(cursor.fetchall()) if cursor.description else []
