"""Time passing for deleted tables."""

from datetime import timedelta

from django.db.models import F

from sheets.actions.housekeeping import sweep
from sheets.models import Table


def age(**time):
    Table.objects.update(deleted_at=F("deleted_at") - timedelta(**time))


def thirty_days_pass():
    age(days=30)
    sweep()
