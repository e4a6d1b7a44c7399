"""Keeping invites and table screens' links working from one secret key to the next."""

from sheets.actions.context import writing
from sheets.models import LinkAlias, Table
from sheets.tokens import INVITE, SCREEN


def remember_links() -> None:
    """Store the hash of each link that this key shows anew, so that backups carry it."""
    with writing():
        tables = Table._base_manager.filter(is_demo=False, is_solo=False)
        aliases = (link.alias(table) for table in tables for link in (INVITE, SCREEN))
        LinkAlias.objects.bulk_create(filter(None, aliases), ignore_conflicts=True)
