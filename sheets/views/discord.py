"""The GM's Discord settings. The address is never shown again, to anyone."""

import re

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRefresh

from sheets import access
from sheets.actions import discord
from sheets.models import Seat, Table, Webhook
from sheets.views.middleware import Request, tap
from sheets.views.responses import error_text, inline_error

WEBHOOK = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks"
    r"(?P<hook>/\d{1,25}/[\w-]{1,150})/?(?P<thread>\?thread_id=\d{1,25})?",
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
        return f"https://discord.com/api/webhooks{found['hook']}{found['thread'] or ''}"


def status_of(table: Table) -> dict[str, object]:
    webhook = Webhook.objects.filter(table=table).first()
    return {
        "table": table,
        "webhook": webhook,
        "behind": webhook and webhook.sent < table.last_event,
    }


@require_http_methods(["GET", "HEAD", "POST"])
def connect(request: Request, seat: Seat) -> HttpResponse:
    """Connect a channel, or with a GET say how the delivery is going."""
    access.require_gm(seat)
    if request.method != "POST":
        return render(request, "gm/discord_status.html", status_of(seat.table))
    form = WebhookForm(request.POST)
    if not form.is_valid():
        return inline_error("discord-error", error_text(form))
    discord.connect_discord(tap(request, seat), form.cleaned_data["url"])
    return HttpResponseClientRefresh()


@require_POST
def send_test(request: Request, seat: Seat) -> HttpResponse:
    event = discord.send_test(tap(request, seat))
    return render(request, "gm/discord_status.html", status_of(event.table))


@require_POST
def disconnect(request: Request, seat: Seat) -> HttpResponse:
    discord.disconnect_discord(tap(request, seat))
    return HttpResponseClientRefresh()
