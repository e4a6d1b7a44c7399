"""Copying every row from one database to another that has the same tables."""

from itertools import islice
from typing import Any

from django.core.management.color import no_style
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, JSONField, Model

from sheets.site.schema import Schema

BATCH = 500


def copy(source: Schema, target: BaseDatabaseWrapper) -> None:
    """Replace the target's rows. Foreign keys are checked at commit, so order does not matter."""
    models = source.models()
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(target.alias), target.cursor() as cursor:
        target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), tables))
        for model in models:
            _copy_table(model, source.connection, target)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(
    model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    """Copy one model's rows in SQL: `bulk_create` refuses inherited models, and `save` is slow."""
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    quote = target.ops.quote_name
    columns = ", ".join(quote(field.column) for field in fields)
    placeholders = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({placeholders})"
    stored = model._base_manager.using(source.alias).order_by("pk")
    rows = (
        [_db_value(field, value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator(BATCH)
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)


def _db_value(field: Field[Any, Any], value: Any, target: BaseDatabaseWrapper) -> Any:
    if isinstance(field, JSONField) and not field.null:  # Here None is JSON's null, not SQL's.
        return field.get_db_prep_value(value, target)
    return field.get_db_prep_save(value, target)
