"""What a table's Discord channel is told, and what the GM is told of the delivery."""

import re

from sheets.access import Sight, Viewer
from sheets.models import Change, Event, Webhook
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.state import TableState
from sheets.screens.story import BATCH, LogLine, Story

MESSAGE_LENGTH = 2000
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~@:/]")


def _as_text(typed: str) -> str:
    """Discord shows any escaped punctuation as it is: no formatting, link, emoji or mention."""
    return _MARKUP.sub(r"\\\g<0>", typed)


def _length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways to count characters."""
    return len(text.encode("utf-16-le")) // 2


def _is_wanted(event: Event) -> bool:
    if event.kind == Event.Kind.NEWS:
        return bool(event.about or event.changes & (Change.COMPLICATIONS | Change.DISCORD))
    return event.kind in (Event.Kind.ROLL, Event.Kind.SCENE)


def next_message(webhook: Webhook) -> tuple[str, int]:
    """As many waiting entries as fit one message, and the number of the last event dealt with."""
    events = list(Story(webhook.table, Viewer()).events(webhook.sent)[:BATCH])
    lines: list[str] = []
    for event in filter(_is_wanted, events):
        line = LogLine.of(event, Sight.ALL).markdown(_as_text)
        if _length(line) > MESSAGE_LENGTH:
            line = line[: MESSAGE_LENGTH // 2 - 1].rstrip("\\") + "…"
        if _length("\n".join([*lines, line])) > MESSAGE_LENGTH:
            return "\n".join(lines), event.number - 1
        lines.append(line)
    return "\n".join(lines), events[-1].number if len(events) == BATCH else webhook.table.last_event


@panel(Change.DISCORD)
def discord_trouble(panel: Panel, state: TableState) -> Context:
    return {"webhook": Webhook.objects.filter(table=state.table).exclude(problem="").first()}
