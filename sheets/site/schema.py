"""Which release a database is from, and bringing it up to this one."""

from django.db import DatabaseError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from sheets.site.failures import Damaged, reason

APP = "sheets"
UNDEFINED_CODES = ("42P01", "42703")
"""PostgreSQL's codes for an undefined table and an undefined column."""


class Schema:
    """A snapshot of one database's migration history. It is not updated by `migrate`."""

    def __init__(self, connection: BaseDatabaseWrapper) -> None:
        self.connection = connection
        self.executor = MigrationExecutor(connection)
        self.loader = self.executor.loader
        self.applied = {key for key in self.loader.applied_migrations if key[0] == APP}

    @property
    def is_empty(self) -> bool:
        return not self.applied

    @property
    def is_newer(self) -> bool:
        """Whether a later release has applied migrations that this one does not have."""
        on_disk = self.loader.disk_migrations
        squashed = {key for migration in on_disk.values() for key in migration.replaces}
        return bool(self.applied - on_disk.keys() - squashed)

    @property
    def is_behind(self) -> bool:
        return bool(self.executor.migration_plan(self.loader.graph.leaf_nodes()))

    @property
    def applied_nodes(self) -> list[tuple[str, str]]:
        return sorted(key for key in self.applied if key in self.loader.graph.nodes)

    def models(self) -> list[type[Model]]:
        """The historical models, whose fields match this database rather than today's code."""
        state = self.loader.graph.make_state(self.applied_nodes)
        models = state.apps.get_models(include_auto_created=True)
        return [model for model in models if model._meta.managed and not model._meta.proxy]

    def migrate(self, like: "Schema | None" = None) -> None:
        """Apply every migration, or only those that the database `like` has applied."""
        if like is None:
            self.executor.migrate(self.loader.graph.leaf_nodes())
        else:
            self.executor.migrate([key for key in like.applied_nodes if key not in self.applied])

    def check_tables(self) -> None:
        """Raises `Damaged` unless every table and column that the history promises is there."""
        for model in self.models():
            try:
                list(model._base_manager.using(self.connection.alias).values_list()[:1])
            except DatabaseError as error:
                if (
                    "no such" in str(error)
                    or getattr(error.__cause__, "sqlstate", "") in UNDEFINED_CODES
                ):
                    raise Damaged(reason(error)) from error
                raise
