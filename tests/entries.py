"""Reading a stored roll, and taking an entry back."""

import re

from sheets.events.codec import read_as
from sheets.events.rolls import Roll


def roll_in(event):
    return read_as(Roll, event)


def arithmetic(event):
    return roll_in(event).plan.arithmetic


def take_back(gm, event):
    """Void or undo an entry, agreeing to whatever goes with it."""
    asked = gm.post("undo", event.number)
    if also := re.findall(r'name="also" value="(\d+)"', asked.text):
        return gm.do("undo", event.number, also=also)
    assert asked.status_code < 400, asked.text
    return asked
