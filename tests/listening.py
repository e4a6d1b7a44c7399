"""A stream without a server: authorised by the real view, and fed by the real pump's news."""

from sheets.live.updates import Subscriber, updates_for
from sheets.models import Change, Table
from sheets.tokens import SCREEN


class Listener:
    def __init__(self, person, screen="sheet", after=None):
        if after is None:
            after = Table.objects.get(pk=person.table.pk).last_event
        character = person.character_id or 0
        if screen == "display":
            granted = person.get("watch-stream", SCREEN.token(person.table), after=after)
        else:
            granted = person.get("stream", screen=screen, character=character, after=after)
        self.table_id = granted.table_id
        self.subscriber = Subscriber(
            granted.screen, granted.credential, granted.after, is_new=False
        )
        self.ended = False

    def hear(self, also_changed=Change.NOTHING):
        """The bytes sent since the last call, as text."""
        update = updates_for(self.table_id, [self.subscriber], also_changed)[self.subscriber]
        self.subscriber, self.ended = self.subscriber.past(update), update.is_last
        return update.data.decode()
