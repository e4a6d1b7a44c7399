"""Django's ASGI handler for views, and a WebSocket consumer in a Redis group for each table.

It is set up to do as little as that stack can: fragments are drawn by the product's own code, once
per audience, and one group message carries them all.
"""

import sqlite3
import threading
from collections import defaultdict
from io import BytesIO

import django

django.setup()

from asgiref.sync import async_to_sync  # noqa: E402
from channels.db import database_sync_to_async  # noqa: E402
from channels.generic.websocket import AsyncWebsocketConsumer  # noqa: E402
from channels.layers import get_channel_layer  # noqa: E402
from channels.routing import ProtocolTypeRouter  # noqa: E402
from django.conf import settings  # noqa: E402
from django.core.asgi import get_asgi_application  # noqa: E402
from django.core.handlers.asgi import ASGIRequest  # noqa: E402
from django.core.handlers.base import BaseHandler  # noqa: E402
from django.dispatch import receiver  # noqa: E402

from sheets.actions import context  # noqa: E402
from sheets.live.updates import Subscriber, updates_for  # noqa: E402
from sheets.models import Change  # noqa: E402

# With a thread for every request, the queue for the write lock is longer than in the product.
context.LOCK_WAIT = 60

subscribers = defaultdict(dict)
"""For each table, what each of its channels has yet to hear."""
in_order = defaultdict(threading.Lock)

views = BaseHandler()
views.load_middleware()

# Without one connection that stays, SQLite would checkpoint its log after nearly every request.
keeper = sqlite3.connect(settings.DATABASES["default"]["NAME"])
keeper.execute("SELECT count(*) FROM django_migrations").fetchall()


class TableConsumer(AsyncWebsocketConsumer):
    async def connect(self):
        request = ASGIRequest({**self.scope, "method": "GET", "scheme": "http"}, BytesIO())
        granted = await database_sync_to_async(views.get_response)(request)
        self.table_id = granted.table_id
        subscriber = Subscriber(granted.screen, granted.credential, granted.after, is_new=False)
        subscribers[self.table_id][self.channel_name] = subscriber
        await self.channel_layer.group_add(f"table-{self.table_id}", self.channel_name)
        await self.accept()
        await self.send("event: beat")

    async def disconnect(self, code):
        subscribers[self.table_id].pop(self.channel_name, None)
        await self.channel_layer.group_discard(f"table-{self.table_id}", self.channel_name)

    async def table_news(self, message):
        if (index := message["for"].get(self.channel_name)) is not None:
            await self.send(message["texts"][index])


@receiver(context.table_changed)
def publish(table_id, **_):
    with in_order[table_id]:
        listening = dict(subscribers[table_id])
        if not listening:
            return
        update = updates_for(table_id, set(listening.values()), Change.NOTHING)
        texts, index_for = {}, {}
        for channel, subscriber in listening.items():
            subscribers[table_id][channel] = subscriber.past(update[subscriber])
            if update[subscriber].data:
                index_for[channel] = texts.setdefault(update[subscriber].data.decode(), len(texts))
        message = {"type": "table.news", "texts": list(texts), "for": index_for}
        async_to_sync(get_channel_layer().group_send)(f"table-{table_id}", message)


application = ProtocolTypeRouter(
    {"http": get_asgi_application(), "websocket": TableConsumer.as_asgi()}
)
