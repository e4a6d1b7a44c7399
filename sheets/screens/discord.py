"""What a table's Discord channel is told, and what the GM is told of the delivery."""

import re
from typing import assert_never

from sheets.access import Viewer
from sheets.events import fights, growth, house, play, table
from sheets.events.codec import payload_of
from sheets.events.history import discord_tests
from sheets.events.kinds import Amended, Consequence, Notice, Payload, Revealed, Undone, Unlogged
from sheets.events.rolls import BlindRoll, Roll
from sheets.models import Change, Webhook
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.state import TableState
from sheets.screens.story import BATCH, Story

MESSAGE_LENGTH = 2000
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~@:/]")


def _as_text(typed: str) -> str:
    """Discord shows any escaped punctuation as it is: no formatting, link, emoji or mention."""
    return _MARKUP.sub(r"\\\g<0>", typed)


def _length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways to count characters."""
    return len(text.encode("utf-16-le")) // 2


def _is_wanted(payload: Payload | BlindRoll) -> bool:
    """Discord gets rolls, scenes and complications, and what corrects them."""
    if isinstance(payload, Unlogged):
        return False
    if isinstance(payload, Undone | Revealed | Amended):
        return _is_wanted(payload.entry)
    if isinstance(
        payload,
        Roll
        | BlindRoll
        | Consequence
        | fights.Initiative
        | play.Scene
        | play.HandoutShown
        | play.ComplicationAdded
        | play.ComplicationCleared
        | play.HelpLent
        | play.PowerUsed
        | table.DiscordConnected
        | table.DiscordTested,
    ):
        return True
    if isinstance(
        payload,
        Notice
        | fights.PartyHealed
        | fights.FallenCleared
        | growth.Grew
        | house.ClockStepped
        | play.Note
        | play.RequestWithdrawn
        | play.TrackerChanged
        | play.ExperienceAwarded
        | play.HitLanded
        | play.HitCancelled,
    ):
        return False
    assert_never(payload)


def next_message(webhook: Webhook) -> tuple[str, int]:
    """As many waiting entries as fit one message, and the number of the last event dealt with."""
    story = Story(webhook.table, Viewer())
    events = list(story.events(webhook.sent)[:BATCH])
    lines: list[str] = []
    for entry in story.read(event for event in events if _is_wanted(payload_of(event))):
        line = entry.markdown(_as_text)
        if _length(line) > MESSAGE_LENGTH:
            line = line[: MESSAGE_LENGTH // 2 - 1].rstrip("\\") + "…"
        if _length("\n".join([*lines, line])) > MESSAGE_LENGTH:
            return "\n".join(lines), entry.number - 1
        lines.append(line)
    return "\n".join(lines), events[-1].number if len(events) == BATCH else webhook.table.last_event


@panel(Change.DISCORD)
def discord_trouble(panel: Panel, state: TableState) -> Context:
    return {"webhook": Webhook.objects.filter(table=state.table).exclude(problem="").first()}


@panel(Change.DISCORD)
def discord_status(panel: Panel, state: TableState) -> Context:
    webhook = Webhook.objects.filter(table=state.table).first()
    is_testing = webhook and discord_tests(state.table, after=webhook.sent).exists()
    return {"webhook": webhook, "is_testing": is_testing}
