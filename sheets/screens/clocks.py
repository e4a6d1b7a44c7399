"""Clocks: the open ones for everyone, and all of them with their controls for a GM."""

from django.utils.safestring import SafeString

from sheets.models import Change, Clock
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.state import TableState

AT_A_GLANCE = 2


def open_clocks(state: TableState) -> list[Clock]:
    return [clock for clock in state.clocks if not clock.secret]


@panel(Change.CLOCKS)
def clocks(panel: Panel, state: TableState) -> Context | SafeString:
    showing = open_clocks(state)
    return {"clocks": showing} if showing else SafeString()


@panel(Change.CLOCKS)
def clock_glance(panel: Panel, state: TableState) -> Context | SafeString:
    """The newest, small enough to stand above a phone's roll buttons."""
    showing = open_clocks(state)[-AT_A_GLANCE:]
    return {"clocks": showing} if showing else SafeString()


@panel(Change.CLOCKS)
def gm_clocks(panel: Panel, state: TableState) -> Context:
    return {"clocks": state.clocks}
