"""The tokens in cookies and links: how each is made, and what it opens."""

import hashlib
from dataclasses import dataclass
from typing import Literal

from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from sheets.models import LinkAlias, Seat, SeatLink, Table
from sheets.models.table import new_key, reachable


def fingerprint(token: str) -> str:
    """The hash stored in place of a token. Tokens are long and random, so it can be fast."""
    return hashlib.sha256(token.encode()).hexdigest()


def _derive_token(purpose: str, source: str, length: int) -> str:
    return salted_hmac(f"sixfold.{purpose}", source, algorithm="sha256").hexdigest()[:length]


@dataclass(frozen=True)
class TableLink:
    """One of a table's two shareable links. The table keeps a salt and a hash for each."""

    name: str

    def token(self, table: Table) -> str:
        """The link's token. It is derived from the secret key, so it need not be stored."""
        return _derive_token(self.name, self.salt(table), 24)

    def salt(self, table: Table) -> str:
        return str(getattr(table, f"{self.name}_salt"))

    def alias(self, table: Table) -> LinkAlias | None:
        """An unsaved alias for the link's token, if the link was made under another secret key."""
        token_hash = fingerprint(self.token(table))
        if token_hash == getattr(table, f"{self.name}_hash"):
            return None
        return LinkAlias(table=table, salt=self.salt(table), token_hash=token_hash)

    def renew(self, table: Table) -> list[str]:
        """Give the table a new token. Returns the fields to save."""
        setattr(table, f"{self.name}_salt", new_key())
        setattr(table, f"{self.name}_hash", fingerprint(self.token(table)))
        return [f"{self.name}_salt", f"{self.name}_hash"]

    def table(self, key: str, token: str) -> Table | None:
        """The table that a link opens, or None if its key or token is wrong."""
        table = Table.objects.filter(key=key, is_demo=False, is_solo=False, deleted_at=None).first()
        # After the secret key changes, stored hashes match old links and `token` new ones.
        if table and (
            constant_time_compare(fingerprint(token), getattr(table, f"{self.name}_hash"))
            or constant_time_compare(token, self.token(table))
            or table.link_aliases.filter(salt=self.salt(table), token_hash=fingerprint(token))
        ):
            return table
        return None


INVITE = TableLink("invite")
SCREEN = TableLink("screen")


def seat_link(token: str) -> SeatLink | None:
    """The unexpired seat link that has this token, if there is one."""
    current = SeatLink.objects.exclude(expires__lt=timezone.now()).select_related("seat__table")
    recovers = Q(expires=None, seat__table__in=reachable())
    return current.filter(
        recovers | Q(seat__table__deleted_at=None), token_hash=fingerprint(token)
    ).first()


def spent(token: str, browser: str) -> str:
    """What a move link's token becomes once a browser has used it. No address can spell it."""
    return f"{token}/{browser}"


def table_key(browser: str, tap_key: str) -> str:
    """A new table's key. A repeated tap gives the same key, so it cannot start a second table."""
    return _derive_token("table", f"{browser}/{tap_key}", 12)


def seat_token(purpose: Literal["move", "recovery"], seat: Seat, tap_key: str) -> str:
    """The token of a link that moves or recovers a seat. A repeated tap gives the same token."""
    return _derive_token(purpose, f"{seat.pk}/{tap_key}", 32)
