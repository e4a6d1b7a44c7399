"""The tokens in cookies and links: how each is made, and what it opens."""

import hashlib
from dataclasses import dataclass
from typing import Literal

from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from sheets.models import Seat, SeatLink, Table
from sheets.models.table import new_key


def fingerprint(token: str) -> str:
    """What is stored in place of a token. Tokens are long and random, so a fast hash will do."""
    return hashlib.sha256(token.encode()).hexdigest()


def _derived(purpose: str, source: str, length: int) -> str:
    return salted_hmac(f"sixfold.{purpose}", source, algorithm="sha256").hexdigest()[:length]


@dataclass(frozen=True)
class TableLink:
    """One of a table's two shareable links. The table keeps a salt and a hash for each."""

    name: str

    def token(self, table: Table) -> str:
        """Derived from the secret key, so the GM can see it again though only a hash is kept."""
        salt = getattr(table, f"{self.name}_salt")
        return _derived(self.name, salt, 24)

    def renew(self, table: Table) -> list[str]:
        """Give the table a new token. Returns the fields to save."""
        setattr(table, f"{self.name}_salt", new_key())
        setattr(table, f"{self.name}_hash", fingerprint(self.token(table)))
        return [f"{self.name}_salt", f"{self.name}_hash"]

    def table(self, key: str, token: str) -> Table | None:
        table = Table.objects.filter(key=key, is_demo=False).first()
        # The two differ after a change of secret key. Links shared before and after both work.
        if table and (
            constant_time_compare(fingerprint(token), getattr(table, f"{self.name}_hash"))
            or constant_time_compare(token, self.token(table))
        ):
            return table
        return None


INVITE = TableLink("invite")
SCREEN = TableLink("screen")


def seat_link(token: str) -> SeatLink | None:
    current = SeatLink.objects.exclude(expires__lt=timezone.now()).select_related("seat__table")
    return current.filter(token_hash=fingerprint(token)).first()


def table_key(browser: str, tap_key: str) -> str:
    """The same when a tap is sent again, so that it cannot start a second table."""
    return _derived("table", f"{browser}/{tap_key}", 12)


def seat_token(purpose: Literal["move", "recovery"], seat: Seat, tap_key: str) -> str:
    """Unguessable without the secret key, and the same when a tap is sent again."""
    return _derived(purpose, f"{seat.pk}/{tap_key}", 32)
