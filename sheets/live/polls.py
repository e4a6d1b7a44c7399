"""Long polling: a stream's listener, read one answer at a time, for proxies that hold streams back.

The listener stays in the hub between polls. So it misses nothing, hears its farewell, keeps its
seat present and counts as one stream. Each answer bears a ticket, good for the next poll alone.
"""

import asyncio
import secrets
from contextlib import ExitStack
from dataclasses import dataclass

from sheets.live.hub import Hub, Listener
from sheets.live.updates import Subscriber

LINGER_SECONDS = 5
"""How long a listener is kept for its page's next poll."""
RESTART_SECONDS = 0.5
"""The pause for a ticket that is not known here. A new listener has something to say at once, so
polls that went to several processes in turn would otherwise never rest."""
NO_TICKET = b"none"
"""The last answer bears this. A proxy might drop an empty header."""


@dataclass
class Poll:
    page: bytes
    listener: Listener
    leaving: ExitStack
    ticket: bytes = b""
    expiry: asyncio.TimerHandle | None = None


class Polls:
    """The pages that poll this process, by the random name that each gives itself."""

    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.pages: dict[bytes, Poll] = {}

    def start(self, page: bytes, table_id: int, subscriber: Subscriber) -> Poll:
        if earlier := self.pages.get(page):
            self.end(earlier)
        leaving = ExitStack()
        listener = leaving.enter_context(self.hub.listening(table_id, subscriber))
        poll = self.pages[page] = Poll(page, listener, leaving)
        return poll

    def resume(self, page: bytes, ticket: bytes) -> Poll | None:
        """The page's listener, unless the page has missed an answer and must start again."""
        poll = self.pages.get(page)
        if not (poll and poll.expiry and secrets.compare_digest(poll.ticket, ticket)):
            return None
        poll.expiry.cancel()
        poll.expiry = None
        return poll

    async def answer(self, poll: Poll) -> tuple[bytes, bytes]:
        """Wait for frames, a beat at the latest. Returns them and the next ticket."""
        await poll.listener.has_more()
        if poll.listener.closed:
            self.end(poll)
            return poll.listener.take(), NO_TICKET
        poll.ticket = secrets.token_urlsafe(16).encode()
        poll.expiry = asyncio.get_running_loop().call_later(LINGER_SECONDS, self.end, poll)
        return poll.listener.take(), poll.ticket

    def end(self, poll: Poll) -> None:
        poll.listener.close()
        poll.leaving.close()
        if poll.expiry:
            poll.expiry.cancel()
        if self.pages.get(poll.page) is poll:
            del self.pages[poll.page]
