"""The heading of the GM's screen."""

from sheets.models import Change
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.state import TableState


@panel(Change.TABLE)
def title(panel: Panel, state: TableState) -> Context:
    return {}
