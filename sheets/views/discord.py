"""The GM's Discord settings. The address is never shown again, to anyone."""

import re
from urllib.parse import parse_qsl

from django import forms
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from sheets import access
from sheets.actions import discord
from sheets.models import Seat
from sheets.screens.panels import swap
from sheets.views.middleware import Request, tap
from sheets.views.responses import changed_panels, error_text, inline_error

WEBHOOK = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks"
    r"(?P<hook>/\d{1,25}/[\w-]{1,150})/?(?:\?(?P<query>\S*))?",
    re.ASCII | re.IGNORECASE,
)


class WebhookForm(forms.Form):
    url = forms.CharField(error_messages={"required": "Paste the webhook’s address first."})

    def clean_url(self) -> str:
        """Rebuilt from its parts, so that nothing but Discord can ever be called."""
        found = WEBHOOK.fullmatch(self.cleaned_data["url"].strip("<>\"' "))
        if not found:
            raise forms.ValidationError(
                "That is not a Discord webhook. Its address starts with "
                "https://discord.com/api/webhooks/ and ends with a number and a token."
            )
        address = f"https://discord.com/api/webhooks{found['hook']}"
        thread = dict(parse_qsl(found["query"] or "", keep_blank_values=True)).get("thread_id")
        if thread is None:
            return address
        if not re.fullmatch(r"[0-9]{1,20}", thread):
            raise forms.ValidationError(
                "After thread_id= comes the thread’s ID, which is a number."
            )
        return f"{address}?thread_id={thread}"


@require_POST
def connect(request: Request, seat: Seat) -> HttpResponse:
    access.require_gm(seat)
    form = WebhookForm(request.POST)
    if not form.is_valid():
        return inline_error("discord-error", error_text(form))
    event = discord.connect_discord(tap(request, seat), form.cleaned_data["url"])
    return changed_panels(event, "settings", swap("discord-error", "", "innerHTML"))


@require_POST
def send_test(request: Request, seat: Seat) -> HttpResponse:
    return changed_panels(discord.send_test(tap(request, seat)), "settings")


@require_POST
def disconnect(request: Request, seat: Seat) -> HttpResponse:
    return changed_panels(discord.disconnect_discord(tap(request, seat)), "settings")
