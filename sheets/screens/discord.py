"""What a table's Discord channel is told, and what the GM is told of the delivery."""

import re
from typing import assert_never

from sheets.access import Viewer
from sheets.actions.deliveries import Message
from sheets.events import fights, growth, house, play, table
from sheets.events.codec import of_kind, payload_of
from sheets.events.history import discord_tests
from sheets.events.kinds import Amended, Consequence, Notice, Payload, Revealed, Undone, Unlogged
from sheets.events.rolls import BlindRoll, Roll
from sheets.models import Change, Event, Webhook
from sheets.screens.entries import LogEntry
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.state import TableState
from sheets.screens.story import BATCH, Story

MESSAGE_LENGTH = 2000
CUT_SHORT = "… (too long for Discord: the log has the rest)"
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


def _unheard_of(webhook: Webhook, events: list[Event]) -> set[int]:
    """The numbers of the entries that these events are about, and that the channel never got."""
    dropped = {number for number, _ in webhook.dropped}
    missed = {
        e.about for e in events if e.about and (e.about <= webhook.began or e.about in dropped)
    }
    if not missed:
        return missed
    reveals = webhook.table.events.filter(of_kind(Revealed), number__gt=webhook.began)
    told = reveals.filter(about__in=missed).exclude(number__in=dropped)
    return missed - set(told.values_list("about", flat=True))


def _line(entry: LogEntry) -> str:
    line = entry.markdown(_as_text)
    if _length(line) <= MESSAGE_LENGTH:
        return line
    room = line.encode("utf-16-le")[: 2 * (MESSAGE_LENGTH - len(CUT_SHORT))]
    return room.decode("utf-16-le", "ignore").rstrip("\\") + CUT_SHORT


def next_message(webhook: Webhook) -> Message:
    """As many waiting entries as fit one message."""
    story = Story(webhook.table, Viewer())
    events = list(story.events(webhook.sent)[:BATCH])
    unheard_of = _unheard_of(webhook, events)
    wanted = (e for e in events if _is_wanted(payload_of(e)) and e.about not in unheard_of)
    through = events[-1].number if len(events) == BATCH else webhook.table.last_event
    lines: dict[int, str] = {}
    for entry in story.read(wanted):
        line = _line(entry)
        is_full = _length("\n".join([*lines.values(), line])) > MESSAGE_LENGTH
        if is_full or (lines and min(lines) <= webhook.suspect):
            through = entry.number - 1
            break
        lines[entry.number] = line
    return Message("\n".join(lines.values()), through, tuple(lines))


@panel(Change.DISCORD)
def discord_trouble(panel: Panel, state: TableState) -> Context:
    return {"webhook": Webhook.objects.filter(table=state.table).exclude(problem="").first()}


@panel(Change.DISCORD)
def discord_status(panel: Panel, state: TableState) -> Context:
    webhook = Webhook.objects.filter(table=state.table).first()
    is_testing = webhook and discord_tests(state.table, after=webhook.sent).exists()
    reasons = dict(webhook.dropped) if webhook else {}
    story = Story(state.table, Viewer())
    entries = story.read(story.events().filter(number__in=reasons))
    dropped = [(entry, reasons[entry.number]) for entry in reversed(entries)]
    return {"webhook": webhook, "is_testing": is_testing, "dropped": dropped}
