from typing import Any

from django.core.management.commands import migrate

from sheets.site.backups import loss


class Command(migrate.Command):
    """Django's own, except that it does not turn a lost database into a new installation."""

    def execute(self, *args: Any, **options: Any) -> Any:
        with loss.explained():
            loss.refuse_if_gone()
            return super().execute(*args, **options)
