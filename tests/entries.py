"""Reading a stored roll, amending it, and taking an entry back."""

import re

from sheets.events.codec import read_as
from sheets.events.rolls import Roll
from sheets.models import Event


def roll_in(event):
    """As it is stored now, since it may have been amended."""
    return read_as(Roll, Event.objects.get(pk=event.pk))


def arithmetic(event):
    return roll_in(event).plan.arithmetic


def take_back(gm, event):
    """Void or undo an entry, agreeing to whatever goes with it."""
    asked = gm.post("undo", event.number)
    if also := re.findall(r'name="also" value="(\d+)"', asked.text):
        return gm.do("undo", event.number, also=also)
    assert asked.status_code < 400, asked.text
    return asked


def amend(person, event, **change):
    """Amend a roll, and return it as it then is."""
    person.do("amend", event.number, **change)
    return roll_in(event)
