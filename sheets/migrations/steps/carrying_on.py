"""Lets a fight and a Discord channel carry on from where the first release left them."""

from typing import Any

from django.db import models
from django.db.models.functions import Coalesce


def keep_fighters_hidden(apps: Any, schema_editor: Any) -> None:
    """An NPC that is hidden in a fight under way must not be shown by a reroll."""
    fighters = apps.get_model("sheets", "Combatant").objects.values("character")
    characters = apps.get_model("sheets", "Character").objects
    characters.filter(hidden=True, pk__in=fighters).update(lurking=True)


def find_where_discord_began(apps: Any, schema_editor: Any) -> None:
    """There, connecting started afresh, so a channel has had nothing from before the last time."""
    events = apps.get_model("sheets", "Event").objects
    connected = events.filter(table=models.OuterRef("table"), kind="discord_connected")
    latest = models.Subquery(connected.order_by("-number").values("number")[:1])
    webhooks = apps.get_model("sheets", "Webhook").objects
    webhooks.update(began=Coalesce(latest, 1, output_field=models.IntegerField()) - 1)
